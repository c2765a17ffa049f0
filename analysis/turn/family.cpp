#include "analysis/family.h"

#include <fmt/ranges.h>

#include "analysis/turn/decision_sampler.h"
#include "analysis/turn/exact.h"
#include "analysis/turn/measure.h"
#include "analysis/turn/policy_file.h"
#include "analysis/turn/record_reader.h"
#include "analysis/turn/review.h"
#include "analysis/turn/sheet_flow.h"
#include "analysis/turn/sheet_policy.h"
#include "analysis/turn/turn_chain.h"
#include "analysis/turn/workload.h"
#include "strategies/too_large.h"
#include "strategies/turn/exact/best_play.h"
#include "strategies/turn/exact/scope.h"
#include "strategies/turn/lasting/sheet_play.h"

namespace dicelab::turn {
namespace {

// These two return the best play that the request asks for, and give `solved` the policy if that is wanted.
std::shared_ptr<const Strategy> solve_scores(const Matchup& matchup, const SolveRequest& request, Resources& resources,
                                             Solved& solved) {
    const auto solution =
        request.finds_response
            ? reading("best-response", [&] { return best_response(matchup, resources); })
            : reading("policy", [&] { return shared_solution(matchup.shared_rules(), matchup.start(), resources); });
    if (request.finds_policy)
        solved.write_policy = [policy = PolicyFile(solution, request.slice)](const RowSink& rows) {
            policy.write(rows);
        };
    return make_best_play(solution);
}

std::shared_ptr<const Strategy> solve_sheets(const Matchup& matchup, const SolveRequest& request, Resources& resources,
                                             Solved& solved) {
    const auto solution =
        request.finds_response
            ? reading("best-response",
                      [&] { return std::make_shared<const SheetSolution>(matchup, resources.most_positions); })
            : reading("policy",
                      [&] { return shared_sheet_solution(matchup.shared_rules(), matchup.first_state(0), resources); });
    if (request.finds_policy)
        solved.write_policy = [policy = SheetPolicy(solution, request.slice)](const RowSink& rows) {
            policy.write(rows);
        };
    return std::make_shared<SheetBestPlay>(solution);
}

/// A game of rounds is solved anew for other scores at its start.
std::size_t tries_of_other_starts(const Variant& variant, Resources& resources) {
    constexpr double kWorkOfAllStarts = 4e10;
    constexpr double kFewestTries = 2;
    const Rules& rules = *variant.rules();
    if (rules.is_race() || rules.lasting) return SIZE_MAX;
    try {
        const double work =
            scope_of_solution(rules, *shared_circuit(rules, resources), variant.start(), widest_folding(rules)).work;
        return static_cast<std::size_t>(std::max(kFewestTries, kWorkOfAllStarts / (work + 1)));
    } catch (const TooLargeToSolve&) {
        return SIZE_MAX;
    }
}

class Analysis final : public FamilyAnalysis {
  public:
    Solved solve(const Prepared& game, const SolveRequest& request, Resources& resources) const override {
        const Matchup& matchup = own(*game.matchup);
        const auto result_of = [&](const Matchup& some) {
            return reading("strategies", [&] {
                return some.rules().lasting ? exact_result_on_sheets(some, request.first, resources.most_positions)
                                            : exact_result(some, request.first);
            });
        };
        reading("strategies", [&] { require_solvable(matchup, game.facts.labels); });
        Solved solved;
        const std::shared_ptr<const Strategy> best = !request.finds_response && !request.finds_policy ? nullptr
                                                     : matchup.rules().lasting
                                                         ? solve_sheets(matchup, request, resources, solved)
                                                         : solve_scores(matchup, request, resources, solved);
        const Matchup table = request.finds_response ? matchup.with_first_seat(best) : matchup;
        solved.result = result_of(table);
        if (request.finds_distribution)
            solved.distribution =
                distribution_of(chain_of(table, request.first), table.players(), table.rules().lowest_wins);
        if (request.finds_response) {
            Matchup::Players copying = matchup.all_players();
            copying[0] = copying[1];
            solved.opponents_win_rate = result_of(matchup.with_players(copying)).players[0].win_rate;
        }
        return solved;
    }

    Measures measure(const dicelab::Matchup& matchup, const Trial& trial) const override {
        return measure_game(own(matchup), trial);
    }

    Workload workload(const dicelab::Matchup& matchup) const override { return workload_of(own(matchup)); }

    std::optional<HeadStarts> head_starts(const dicelab::Variant& any, Resources& resources) const override {
        const auto& variant = dynamic_cast<const Variant&>(any);
        const std::shared_ptr<const Rules> rules = variant.rules();
        if (rules->ending == Ending::finish) return std::nullopt;
        const Standing start = variant.start();
        HeadStarts starts{rules->graph->unit, rules->has_target() ? rules->target - 1 - start.score() : kLargestAmount};
        starts.most_tries = tries_of_other_starts(variant, resources);
        starts.position = [rules, start](std::span<const int> points) {
            if (!rules->lasting) return fmt::format("{}", fmt::join(points, ","));
            const Layout& layout = rules->lasting->layout;
            std::vector<int> numbers = layout.first_numbers(start.players);
            for (int seat = 0; seat < start.players; ++seat)
                numbers[seat * layout.sheet.size() + Layout::kScore] += points[seat];
            return layout.write(numbers, start.players);
        };
        return starts;
    }

    std::unique_ptr<const DecisionSampler> sampler(std::shared_ptr<const dicelab::Variant> variant,
                                                   Resources& resources) const override {
        return make_sampler(std::dynamic_pointer_cast<const Variant>(variant), resources);
    }

    std::optional<Review> review_by_solution(const dicelab::Matchup& matchup, First first,
                                             const ReviewSettings& settings, Resources& resources) const override {
        if (own(matchup).rules().lasting) return std::nullopt;
        try {
            return turn::review_by_solution(own(matchup), first, settings, resources);
        } catch (const TooLargeToSolve&) {
            return std::nullopt;
        }
    }

    int players_in(const GameRecordFile& record) const override { return turn::players_in(record); }

    void read_record(const GameRecordFile& record, RecordJudge& judge) const override {
        turn::read_record(record, judge);
    }

  private:
    static const Matchup& own(const dicelab::Matchup& matchup) { return dynamic_cast<const Matchup&>(matchup); }
};

}  // namespace

const FamilyAnalysis& analysis() {
    static const Analysis analysis;
    return analysis;
}

}  // namespace dicelab::turn
