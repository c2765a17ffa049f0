#include "analysis/family.h"

#include "analysis/gioul/exact_matchup.h"
#include "analysis/gioul/measure.h"
#include "analysis/gioul/record_reader.h"

namespace dicelab::gioul {
namespace {

class Analysis final : public FamilyAnalysis {
  public:
    Solved solve(const Prepared& game, const SolveRequest& request, Resources& /*resources*/) const override {
        const Matchup& matchup = own(*game.matchup);
        const auto by_starter = solve_matchup(matchup.rules(), matchup.start(), matchup.seats());
        const double second_starts = starters(request.first, 2) == 2 ? 0.5 : 0;
        const Prospects mean = by_starter[0] * (1 - second_starts) + by_starter[1] * second_starts;
        const auto player = [](const Prospects& side) {
            return ExactPlayer{
                .win_rate = side.win, .mean_points = side.win + side.double_win, .double_win_rate = side.double_win};
        };
        return {{{player(mean), player(-mean)},
                 by_starter[0].win * (1 - second_starts) + by_starter[1].loss * second_starts,
                 mean.turns}};
    }

    Measures measure(const dicelab::Matchup& matchup, const Trial& trial) const override {
        return measure_game(own(matchup), trial);
    }

    int players_in(const GameRecordFile& /*record*/) const override { return 2; }

    void read_record(const GameRecordFile& record, RecordJudge& judge) const override {
        gioul::read_record(record, judge);
    }

  private:
    static const Matchup& own(const dicelab::Matchup& matchup) { return dynamic_cast<const Matchup&>(matchup); }
};

}  // namespace

const FamilyAnalysis& analysis() {
    static const Analysis analysis;
    return analysis;
}

}  // namespace dicelab::gioul
