#include "sim/turn/distribution.h"

#include <algorithm>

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
}

}  // namespace dicelab::turn
