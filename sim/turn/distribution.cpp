#include "sim/turn/distribution.h"

#include <algorithm>
#include <bit>

namespace dicelab::turn {

DrawTable::DrawTable(const Distribution& distribution) {
    std::vector<double> chances;
    chances.reserve(distribution.shares.size());
    for (const Share& share : distribution.shares) chances.push_back(share.chance);
    const std::vector<std::int64_t> words = last_words(chances);
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (words[i] > (i == 0 ? -1 : words[i - 1]))
            spans_.push_back({static_cast<std::uint32_t>(words[i]), distribution.shares[i].result});
    }
    constexpr int kMostGuideBits = 9;
    guide_shift_ = 32 - std::min(kMostGuideBits, static_cast<int>(std::bit_width(spans_.size())) + 2);
    guide_.resize(std::size_t{1} << (32 - guide_shift_));
    for (std::size_t cell = 0, span = 0; cell < guide_.size(); ++cell) {
        while (spans_[span].last_word < cell << guide_shift_) ++span;
        guide_[cell] = static_cast<std::uint16_t>(std::min<std::size_t>(span, UINT16_MAX));
    }
}

}  // namespace dicelab::turn
