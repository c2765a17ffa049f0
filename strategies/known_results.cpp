#include "strategies/known_results.h"

#include <algorithm>
#include <bit>
#include <cassert>

namespace dicelab {

double KnownResults::size_for(const std::vector<Key>& keys) {
    double size = 1;
    for (const Key& key : keys) size *= static_cast<double>(key.count);
    return size;
}

KnownResults::KnownResults(Function function, std::vector<Key> keys)
    : function_(function), keys_(std::move(keys)), table_(static_cast<std::size_t>(size_for(keys_)), kUnknown) {}

const double* KnownResults::find_places(double* room, std::size_t size) const {
    if (keys_.size() == 1) return keys_[0].column;
    std::fill_n(room, size, 0);
    for (const Key key : keys_) {
        for (std::size_t i = 0; i < size; ++i) room[i] = room[i] * static_cast<double>(key.count) + key.column[i];
    }
    return room;
}

void KnownResults::operate(const double* a, const double* b, double* results, std::size_t size) {
    const double* const places = find_places(results, size);
    std::uint64_t* const table = table_.data();
#pragma GCC unroll 4
    for (std::size_t i = 0; i < size; ++i) {
        assert(places[i] >= 0 && places[i] < static_cast<double>(table_.size()));
        std::uint64_t& known = table[static_cast<std::ptrdiff_t>(places[i])];
        if (known == kUnknown) [[unlikely]]
            known = std::bit_cast<std::uint64_t>(function_(a[i], b[i]));
        results[i] = std::bit_cast<double>(known);
    }
}

}  // namespace dicelab
