#include "sim/turn/view.h"

namespace dicelab::turn {
namespace {

// A standing past these limits has no number, so its choices are not remembered.
constexpr int kLevelsOfRounds = 4096;
constexpr int kRoundsOfRace = 256;
constexpr int kSpare = 64;  // So many more levels or rounds leave room for long last turns, and for breaking ties.

}  // namespace

Viewer::Viewer(const Sight& sight, const Rules& rules, int players, int grain)
    : grain_(grain),
      players_(players),
      target_(rules.target),
      catches_up_(sight.catches_up),
      target_limits_turn_(rules.overshoot_busts || rules.ends_at_once()),
      heeds_target_(sight.catches_up && rules.is_race()),
      levels_(sight.everyone || sight.place       ? 0
              : !sight.own_score && !sight.leader ? kNoLimit
              : rules.is_race()                   ? 2 * (rules.target / grain) + kSpare
                                                  : kLevelsOfRounds),
      rounds_(rules.is_race() ? kRoundsOfRace : rules.rounds + kSpare) {
    if (levels_ == 0) return;
    const auto add_digit = [&](std::uint64_t base) { return std::exchange(numbers_, numbers_ * base); };
    if (sight.only_lead) {
        by_own_ = add_digit(2 * levels_);
        by_leader_ = -by_own_;
        first_ = levels_;
    } else {
        if (sight.own_score) by_own_ = add_digit(levels_);
        if (sight.leader) by_leader_ = add_digit(levels_);
    }
    if (sight.round) by_round_ = add_digit(rounds_);
    if (rules.first_bank > rules.least_bank) by_first_bank_ = add_digit(2);
    if (!rules.ends_at_once()) by_last_turn_ = add_digit(2);
}

}  // namespace dicelab::turn
