#include "strategies/turn/lasting/position_table.h"

#include <utility>

namespace dicelab::turn {

std::uint32_t PositionTable::add(std::string_view key) {
    if (3 * ends_.size() > 2 * buckets_.size()) {
        for (const std::uint64_t bucket : std::exchange(buckets_, std::vector<std::uint64_t>(2 * buckets_.size()))) {
            if (bucket == 0) continue;
            std::size_t place = bucket >> 32 & (buckets_.size() - 1);
            while (buckets_[place] != 0) place = (place + 1) & (buckets_.size() - 1);
            buckets_[place] = bucket;
        }
    }
    const std::uint32_t hash = hash_of(key);
    std::uint64_t& bucket = buckets_[place_of(key, hash)];
    if (bucket == 0) {
        keys_ += key;
        ends_.push_back(keys_.size());
        bucket = std::uint64_t{hash} << 32 | size();
    }
    return static_cast<std::uint32_t>(bucket) - 1;
}

}  // namespace dicelab::turn
