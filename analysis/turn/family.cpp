#include "analysis/family.h"

#include "analysis/turn/exact.h"
#include "analysis/turn/measure.h"
#include "analysis/turn/policy_file.h"
#include "analysis/turn/record_reader.h"
#include "analysis/turn/review.h"
#include "analysis/turn/sheet_flow.h"
#include "analysis/turn/sheet_policy.h"
#include "strategies/too_large.h"
#include "strategies/turn/exact/best_play.h"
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

class Analysis final : public FamilyAnalysis {
  public:
    Solved solve(const Prepared& game, const SolveRequest& request, Resources& resources) const override {
        const Matchup& matchup = own(*game.matchup);
        const auto result_of = [&](const Matchup& table) {
            return reading("strategies", [&] {
                return table.rules().lasting ? exact_result_on_sheets(table, request.first, resources.most_positions)
                                             : exact_result(table, request.first);
            });
        };
        reading("strategies", [&] { require_solvable(matchup, game.facts.labels); });
        Solved solved;
        const std::shared_ptr<const Strategy> best = !request.finds_response && !request.finds_policy ? nullptr
                                                     : matchup.rules().lasting
                                                         ? solve_sheets(matchup, request, resources, solved)
                                                         : solve_scores(matchup, request, resources, solved);
        solved.result = result_of(request.finds_response ? matchup.with_first_seat(best) : matchup);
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
