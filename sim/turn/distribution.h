// The distribution of a turn is the chance of each result, for one strategy in one position.
#pragma once

#include <boost/container/small_vector.hpp>
#include <cstdint>
#include <vector>

#include "sim/turn/graph.h"

namespace dicelab::turn {

/// A part of a turn that is rarer than this is left out.
inline constexpr double kNegligibleChance = 1e-17;

struct Share {
    TurnResult result;
    double chance;
};

struct Distribution {
    /// A solution may hold millions of distributions, so a short one lies in place.
    using Shares = boost::container::small_vector<Share, 5>;

    Shares shares;  ///< They are sorted by rising result.
    /// No choice that would give the turn more points than this was looked at.
    int reach = kHighestScore;
    std::uint32_t work = 0;  ///< So many branches were followed to find it, as far as the count fits.
    double omitted = 0;      ///< This is the sum of the negligible chances that it leaves out.
};

/// Maps 32-bit words to the results of a distribution. Higher words draw better results, so that strategies which share
/// a word share their luck.
class DrawTable {
  public:
    struct Span {
        std::uint32_t last_word;
        TurnResult result;

        friend bool operator==(const Span&, const Span&) = default;
    };

    explicit DrawTable(const Distribution& distribution);

    const std::vector<Span>& spans() const { return spans_; }

    TurnResult draw(std::uint32_t word) const {
        const Span* span = &spans_[guide_[word >> guide_shift_]];
        while (span->last_word < word) ++span;
        return span->result;
    }

  private:
    std::vector<Span> spans_;
    std::vector<std::uint16_t> guide_;  // A word with these high bits draws no earlier span.
    int guide_shift_;
};

}  // namespace dicelab::turn
