#include "analysis/turn/workload.h"

#include "analysis/turn/flow.h"
#include "strategies/turn/exact/scope.h"

namespace dicelab::turn {

Workload workload_of(const Matchup& matchup) {
    constexpr double kWorkOfBranch = 60;
    constexpr double kWorkOfShare = 20;
    constexpr double kWorkOffLattice = 30;
    constexpr double kWorkOfDrawnGame = 400;
    constexpr double kWorkOfRolledGame = 2e5;
    constexpr double kWorkOnSheets = 2e5;
    constexpr double kMostExactWork = 3e9;
    const Rules& rules = matchup.rules();
    double of_slowest = 0;
    bool are_all_seen = true;
    for (const auto& player : matchup.all_players()) {
        of_slowest = std::max(of_slowest, player->strategy().work_of_game());
        are_all_seen &= player->strategy().sight().has_value();
    }
    if (rules.lasting) return {false, 0, std::max(of_slowest, kWorkOnSheets)};
    if (!are_all_seen) return {false, 0, std::max(of_slowest, kWorkOfRolledGame)};

    const Player& first = matchup.player(0);
    const Distribution& opening = first.distribution(matchup.start());
    const Sight sight = first.strategy().sight().value();
    // In a game of rounds the scores spread about as far as in a race to so many turns' results.
    const double scores =
        rules.is_race() ? rules.units_to_win(0) : static_cast<double>(opening.shares.size()) * rules.rounds;
    const double positions = rules.is_race() ? count_race_positions(rules, matchup.start()) : scores * scores;
    const double outlooks = sight.everyone ? positions : sight.leader ? scores * scores : scores;
    const double of_turns = outlooks * opening.work * kWorkOfBranch;
    const double of_flow = positions * matchup.players() * static_cast<double>(opening.shares.size()) * kWorkOfShare *
                           (flows_through_lattice(matchup) ? 1 : kWorkOffLattice * matchup.players());
    if (rules.is_race() && of_slowest == 0 && positions <= kMostPositions && of_turns + of_flow <= kMostExactWork)
        return {true, of_turns + of_flow, kWorkOfDrawnGame};
    const bool is_drawn = of_turns <= kMostExactWork;
    return {false, is_drawn ? of_turns : 0,
            std::max(of_slowest, is_drawn ? kWorkOfDrawnGame * matchup.players() : kWorkOfRolledGame)};
}

}  // namespace dicelab::turn
