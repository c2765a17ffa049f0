// A view is an outlook that is quick to find, for a strategy that sees little of the standing.
#pragma once

#include "base/exact_divisor.h"
#include "sim/turn/strategy.h"

namespace dicelab::turn {

/// Standings with the same view have the same distribution. Standings with the same number lead to the same choice
/// wherever no stop on offer banks less than `least`, and no choice brings the turn to `most`.
struct View {
    /// This number stands for any standing that has none of its own.
    static constexpr std::uint64_t kUnknown = ~std::uint64_t{0};

    std::uint64_t number = kUnknown;
    int least = 0;
    int most = kNoLimit;

    friend bool operator==(const View&, const View&) = default;
};

/// A glance has all of a standing that a view can rest on.
struct Glance {
    int score = 0;
    int leader = 0;  ///< This is the best of the other scores.
    int clock = 0;
    bool is_last_turn = false;
    int to_survive = 0;  ///< This is what `points_to_survive` gives.
};

/// Finds the views of one strategy. A view's number has a digit for each score and for the round, if the strategy sees
/// it.
class Viewer {
  public:
    /// Every score is a multiple of `grain`.
    Viewer(const Sight& sight, const Rules& rules, int players, int grain);

    /// Returns a bound on the numbers of the views.
    std::uint64_t numbers() const { return numbers_; }

    View view_of(const Glance& glance) const {
        const std::uint64_t own = grain_.divide(glance.score);
        const std::uint64_t leader = grain_.divide(glance.leader);
        const auto round = static_cast<std::uint64_t>(by_round_ != 0 ? glance.clock / players_ : 0);
        if (std::max(own, leader) >= levels_ || round >= rounds_) return {};
        const int least = catches_up_ ? glance.to_survive : 0;
        const int to_target = target_ - glance.score;
        return {first_ + own * by_own_ + leader * by_leader_ + round * by_round_ +
                    (glance.score == 0 ? by_first_bank_ : 0) + (glance.is_last_turn ? by_last_turn_ : 0),
                least,
                target_limits_turn_ ? to_target
                : heeds_target_     ? std::max(least, to_target)
                                    : kNoLimit};
    }

  private:
    ExactDivisor grain_;
    int players_;
    int target_;
    bool catches_up_;
    bool target_limits_turn_;
    bool heeds_target_;

    // A standing with more levels or rounds than these has no number.
    std::uint64_t levels_;
    std::uint64_t rounds_;

    // These are the weights of the digits. One that is not seen weighs 0, and in a lead the leader's weight is
    // negative, modulo 2^64.
    std::uint64_t first_ = 0;
    std::uint64_t by_own_ = 0;
    std::uint64_t by_leader_ = 0;
    std::uint64_t by_round_ = 0;
    std::uint64_t by_first_bank_ = 0;
    std::uint64_t by_last_turn_ = 0;
    std::uint64_t numbers_ = 1;
};

}  // namespace dicelab::turn
