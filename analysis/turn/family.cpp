#include "analysis/family.h"

#include "analysis/turn/exact.h"
#include "analysis/turn/measure.h"
#include "analysis/turn/policy_file.h"
#include "analysis/turn/record_reader.h"
#include "analysis/turn/review.h"
#include "strategies/turn/exact/best_play.h"

namespace dicelab::turn {
namespace {

class Analysis final : public FamilyAnalysis {
  public:
    Solved solve(const Prepared& game, const SolveRequest& request, Resources& resources) const override {
        const Matchup& matchup = own(*game.matchup);
        const auto result_of = [&](const Matchup& table) {
            return reading("strategies", [&] { return exact_result(table, request.first); });
        };
        reading("strategies", [&] { require_solvable(matchup, game.facts.labels); });
        std::shared_ptr<const Solution> solution;
        if (request.finds_response) {
            solution = reading("best-response", [&] { return best_response(matchup, resources); });
        } else if (request.finds_policy) {
            solution =
                reading("policy", [&] { return shared_solution(matchup.shared_rules(), matchup.start(), resources); });
        }
        Solved solved;
        if (request.finds_policy)
            solved.write_policy = [policy = PolicyFile(solution, request.slice)](const RowSink& rows) {
                policy.write(rows);
            };
        solved.result = result_of(request.finds_response ? matchup.with_first_seat(make_best_play(solution)) : matchup);
        if (request.finds_response) {
            Matchup::Players copying = matchup.all_players();
            copying[0] = copying[1];
            solved.opponents_win_rate =
                result_of({matchup.shared_rules(), matchup.start(), copying}).players[0].win_rate;
        }
        return solved;
    }

    Measures measure(const dicelab::Matchup& matchup, const Trial& trial) const override {
        return measure_game(own(matchup), trial);
    }

    std::optional<Review> review_by_solution(const dicelab::Matchup& matchup, First first,
                                             const ReviewSettings& settings, Resources& resources) const override {
        return turn::review_by_solution(own(matchup), first, settings, resources);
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
