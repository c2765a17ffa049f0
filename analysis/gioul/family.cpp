#include "analysis/family.h"

#include "analysis/exact_distribution.h"
#include "analysis/gioul/decision_sampler.h"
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
        Solved solved{{{player(mean), player(-mean)},
                       by_starter[0].win * (1 - second_starts) + by_starter[1].loss * second_starts,
                       mean.turns}};
        if (!request.finds_distribution) return solved;
        std::vector<std::unique_ptr<dicelab::State>> starts(starters(request.first, 2));
        for (std::size_t starter = 0; starter < starts.size(); ++starter)
            starts[starter] = std::make_unique<State>(matchup.rules(), matchup.start(), starter);
        const auto is_random = [&](int seat) { return matchup.strategy(seat)->is_uniform(); };
        solved.distribution = distribution_of(chain_of_states(std::move(starts), matchup, is_random), 2, false);
        return solved;
    }

    Measures measure(const dicelab::Matchup& matchup, const Trial& trial) const override {
        return measure_game(own(matchup), trial);
    }

    Workload workload(const dicelab::Matchup& matchup) const override {
        constexpr double kWorkInKernel = 7e3;
        constexpr double kWorkWithExpert = 5e5;
        return {false, 0, matchup.obstacle() ? kWorkWithExpert : kWorkInKernel};
    }

    std::unique_ptr<const DecisionSampler> sampler(std::shared_ptr<const dicelab::Variant> variant,
                                                   Resources& resources) const override {
        return make_sampler(dynamic_cast<const Variant&>(*variant), resources);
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
