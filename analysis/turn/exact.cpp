#include "analysis/turn/exact.h"

#include "analysis/turn/flow.h"
#include "base/text.h"
#include "strategies/turn/exact/scope.h"

namespace dicelab::turn {
namespace {

/// Returns the totals for each starter.
std::vector<Totals> follow_from_each_starter(const Matchup& matchup, int starters, const Visitor& visitor) {
    if (flows_through_lattice(matchup)) return follow_lattice(matchup, starters, visitor);
    std::vector<Totals> totals;
    totals.reserve(starters);
    for (int starter = 0; starter < starters; ++starter) totals.push_back(follow_games(matchup, starter, visitor));
    return totals;
}

void require_little_omitted(const Rules& rules, double omitted) {
    // No chance of a result is off by more than this.
    constexpr double kMostOmitted = 1e-9;
    if (omitted <= kMostOmitted) return;
    throw InputError(
        "{} cannot be solved exactly with these strategies. A game takes so many turns that those which are "
        "too rare to follow, with a chance below {:.0e}, add up to {:.1g} a game",
        printable(rules.game), kNegligibleChance, omitted);
}

}  // namespace

void require_solvable(const Matchup& matchup, std::span<const std::string> labels) {
    const Rules& rules = matchup.rules();
    const int players = matchup.players();
    for (int seat = 0; seat < players; ++seat) {
        if (matchup.player(seat).strategy().sight()) continue;
        throw InputError(
            "{} cannot be solved, since the position does not fix its choices; simulate it with 'dicelab run'",
            quote(labels[seat]));
    }
    if (rules.lasting) return;
    // The general flow has a position for each mover, and a lattice one for them all.
    const bool is_lattice = flows_through_lattice(matchup);
    const double positions =
        rules.is_race() ? count_race_positions(rules, matchup.start()) * (is_lattice ? 1 : players) : 0;
    if (const double limit = kMostPositions * (is_lattice ? 1 : 2); positions > limit) {
        refuse_to_solve(rules, players,
                        fmt::format("{} positions, and the limit is {}", rough_count(positions), rough_count(limit)),
                        kSimulateIt);
    }
}

ExactResult exact_result(const Matchup& matchup, First first, const Visitor& visitor) {
    const int players = matchup.players();
    const int beginnings = starters(first, players);
    ExactResult result{std::vector<ExactPlayer>(players)};
    Totals all;
    const Visitor weighed = [&](const Position& position, double times) { visitor(position, times / beginnings); };
    const std::vector<Totals> by_starter = follow_from_each_starter(matchup, beginnings, visitor ? weighed : nullptr);
    for (int starter = 0; starter < beginnings; ++starter) {
        const Totals& own = by_starter[starter];
        require_little_omitted(matchup.rules(), own.omitted);
        result.first_mover_win_rate += own.wins[starter] / beginnings;
        for (const auto part : {&Totals::wins, &Totals::ties, &Totals::gains, &Totals::turns}) {
            for (int seat = 0; seat < players; ++seat) (all.*part)[seat] += (own.*part)[seat] / beginnings;
        }
    }
    for (int seat = 0; seat < players; ++seat) {
        ExactPlayer& player = result.players[seat];
        player.win_rate = all.wins[seat];
        player.mean_points = matchup.start().scores[seat] + all.gains[seat];
        if (all.turns[seat] > 0) player.points_per_turn = all.gains[seat] / all.turns[seat];
        if (matchup.rules().ties == Ties::share) player.tie_rate = all.ties[seat];
        result.mean_turns += all.turns[seat];
    }
    return result;
}

}  // namespace dicelab::turn
