#include "sim/turn/view.h"

namespace dicelab::turn {
namespace {

// A game that passes these is played on more slowly, without views.
constexpr int kLevelsOfRounds = 4096;
constexpr int kRoundsOfRace = 256;
constexpr int kSpare = 64;

}  // namespace

Viewer::Viewer(const Sight& sight, const Rules& rules, int grain)
    : sight_(sight),
      rules_(rules),
      grain_(grain),
      levels_(rules.is_race() ? 2 * (rules.target / grain) + kSpare : kLevelsOfRounds),
      rounds_(rules.is_race() ? kRoundsOfRace : rules.rounds + kSpare) {}

double Viewer::numbers() const {
    const auto levels = static_cast<double>(levels_);
    const double scores =
        sight_.only_lead ? 2 * levels : (sight_.own_score ? levels : 1) * (sight_.leader ? levels : 1);
    const double stages = rules_.ends_at_once() ? 2 : 4;
    return stages * scores * (sight_.round ? static_cast<double>(rounds_) : 1);
}

View Viewer::view_of(const Standing& standing) const {
    if (sight_.everyone || sight_.place) return {};
    const int score = standing.score();
    View view{.number =
                  (standing.is_last_turn ? 2U : 0) + (score == 0 && rules_.first_bank > rules_.least_bank ? 1 : 0)};
    if (sight_.catches_up && standing.is_last_turn) view.least = points_to_survive(rules_, standing);
    if (rules_.overshoot_busts || rules_.ends_at_once()) {
        view.most = rules_.target - score;
    } else if (sight_.catches_up && rules_.is_race()) {
        view.most = std::max(view.least, rules_.target - score);
    }
    if (sight_.is_blind()) return view;

    const std::uint64_t own = sight_.own_score ? grain_.divide(score) : 0;
    const std::uint64_t leader = sight_.leader ? grain_.divide(best_opponent(rules_, standing)) : 0;
    const std::uint64_t round = sight_.round ? standing.round_number() : 0;
    if (own >= levels_ || leader >= levels_ || round >= rounds_) return {};
    if (sight_.round) view.number = view.number * rounds_ + round;
    if (sight_.only_lead) {
        view.number = view.number * 2 * levels_ + (levels_ + own - leader);
    } else {
        if (sight_.leader) view.number = view.number * levels_ + leader;
        if (sight_.own_score) view.number = view.number * levels_ + own;
    }
    return view;
}

}  // namespace dicelab::turn
