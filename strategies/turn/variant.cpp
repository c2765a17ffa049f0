#include "strategies/turn/variant.h"

#include <algorithm>
#include "base/text.h"
#include "sim/turn/endless.h"
#include "strategies/too_large.h"
#include "strategies/turn/definition.h"
#include "strategies/turn/exact/best_play.h"
#include "strategies/turn/exact/evaluator.h"
#include "strategies/turn/expert/check.h"
#include "strategies/turn/expert/expert.h"
#include "strategies/turn/expert/learned_evaluator.h"
#include "strategies/turn/lasting/sheet_play.h"

namespace dicelab::turn {
namespace {

Standing start_of(const Rules& rules, const Lineup& lineup, int players) {
    if (!lineup.from) return opening_standing(rules, players);
    return reading("from", [&] {
        const std::vector<int> scores = parse_scores(*lineup.from, rules);
        if (std::cmp_not_equal(scores.size(), players)) {
            throw InputError(
                "the position {} has {} score{} for {} player{}; give one for each, separated by commas (and in "
                "--vary, end each position with a semicolon)",
                quote(*lineup.from), scores.size(), scores.size() == 1 ? "" : "s", players, players == 1 ? "" : "s");
        }
        return standing_at(rules, scores, lineup.turn.value_or(1));
    });
}

/// Returns the numbers at the start of a game with a sheet or a board, and sets `start` to go with them.
Sheets start_on_sheets(const Rules& rules, const Lineup& lineup, Standing& start) {
    const Layout& layout = rules.lasting->layout;
    if (layout.size(start.players) > kMostLastingNumbers)
        throw InputError("with {} players a position of {} has {} numbers, and the limit is {}", start.players,
                         printable(rules.game), with_commas(layout.size(start.players)),
                         with_commas(kMostLastingNumbers))
            .about("players");
    return reading("from", [&] {
        const std::vector<int> numbers =
            lineup.from ? layout.read(*lineup.from, start.players) : layout.first_numbers(start.players);
        std::vector<int> scores(start.players);
        for (int place = 0; place < start.players; ++place)
            scores[place] = numbers[place * layout.sheet.size() + Layout::kScore];
        start = standing_at(rules, scores, lineup.turn.value_or(1));
        return Sheets(layout, numbers, start);
    });
}

}  // namespace

Variant::Variant(const GameInfo& game, const RuleValues& values, const Lineup& lineup, int players,
                 Resources& resources)
    : rules_(rules_of(game, values, resources)),
      source_(game.source),
      start_(rules_->lasting ? Standing(players) : start_of(*rules_, lineup, players)),
      sheets_(rules_->lasting ? start_on_sheets(*rules_, lineup, start_) : Sheets()),
      most_points_(scoring_of(*rules_, start_).most_points) {
    resources.cache.once<bool>(fmt::format("ends {} {} {} {}", game.name, values.text(), to_text(start_), start_.clock),
                               [&] {
                                   reading("rule", [&] { require_an_end(*rules_, start_); });
                                   return std::make_shared<bool>(true);
                               });
}

State Variant::first_state(int starter) const {
    Standing standing = start_;
    standing.seat = starter;
    return {*rules_, standing, most_points_, sheets_};
}

Variant Variant::with_turn_begun(const Turn& turn) const {
    Variant other = *this;
    other.begun_.emplace(*rules_, start_.score(), turn.node(), turn.points());
    return other;
}

/// The size of such a game shows only in solving it, so a slow one is tried only if the user has raised the limit.
std::shared_ptr<const SheetSolution> Variant::solution_of_sheets(Resources& resources) const {
    State state = first_state(0);
    if (begun_) state.resume(*begun_);
    return (resources.most_positions > kUsualMostPositions ? shared_sheet_solution : quick_sheet_solution)(
        rules_, state, resources);
}

bool Variant::is_worth_solving(Patience patience, Resources& resources) const {
    constexpr double kQuickWork = 1e11;
    constexpr double kQuickValues = 1.2e7;
    // Penalties lead back to earlier positions, and loops to earlier rolls. Those are then worked out again and again.
    constexpr double kSweepsWithPenalties = 10;
    constexpr double kSweepsWithLoops = 5;
    constexpr int kSmallTable = 4;
    const int players = start_.players;
    const std::shared_ptr<const Circuit> circuit = shared_circuit(*rules_, resources);
    const Scope scope = scope_of_solution(*rules_, *circuit, start_, widest_folding(*rules_));
    if (patience == Patience::little) {
        const bool has_loops =
            std::ranges::any_of(circuit->cells, [](const Circuit::Cell& cell) { return cell.loop != 0; });
        const double sweeps =
            (rules_->graph->penalties.empty() ? 1 : kSweepsWithPenalties) * (has_loops ? kSweepsWithLoops : 1);
        return scope.work * sweeps <= kQuickWork && scope.positions * players <= kQuickValues;
    }
    // From a later position each player's turn has positions of its own, and the solver would find that out only late.
    const bool is_whole_game_in_reach =
        count_race_positions(*rules_, opening_standing(*rules_, players)) <= kMostPositions;
    return players <= kSmallTable || !rules_->is_race() || is_whole_game_in_reach ||
           scope.positions * players <= kMostPositions;
}

bool Variant::can_be_solved(Patience patience, Resources& resources) const {
    try {
        if (rules_->lasting) return solution_of_sheets(resources) != nullptr;
        return is_worth_solving(patience, resources) && shared_solution(rules_, start_, resources) != nullptr;
    } catch (const TooLargeToSolve&) {
        return false;
    }
}

std::unique_ptr<const Evaluator> Variant::best_evaluator(const EvaluatorSettings& settings,
                                                         Resources& resources) const {
    if (settings.network)
        return make_evaluator(reading("network", [&] { return shared_network(*this, *settings.network, resources); }));
    if (can_be_solved(settings.patience, resources))
        return rules_->lasting ? make_evaluator(solution_of_sheets(resources))
                               : make_evaluator(shared_solution(rules_, start_, resources));
    const std::shared_ptr<const Knowledge> knowledge = shared_expert(*this, 1, resources);
    if (!knowledge->has_failed()) return make_evaluator(knowledge);
    throw InputError(
        "{}, so it is no judge. 'dicelab train --effort 10' learns for longer, and --network then names its file",
        describe_failure(*knowledge, "expert"));
}

DefaultPlayer Variant::strongest_player(Patience patience, Resources& resources) const {
    if (can_be_solved(patience, resources)) return {"optimal"};
    return {"expert", shared_expert(*this, 1, resources)->has_failed()};
}

}  // namespace dicelab::turn
