#include "strategies/gioul/exact/optimal.h"

#include "sim/gioul/endings.h"
#include "sim/gioul/state.h"

namespace dicelab::gioul {
namespace {

class Optimal final : public Strategy {
  public:
    explicit Optimal(std::shared_ptr<const Solution> solution) : solution_(std::move(solution)) {}

    void play(Play& play, Coin& coin) const override {
        const StepList steps = solution_->best_ending(play, coin.turn()).steps;
        while (!play.over()) play.make(steps[play.steps().size()]);
    }

    Solvable solvable() const override { return Solvable::yes; }

  private:
    std::shared_ptr<const Solution> solution_;
};

Value value_of(const Equity& equity) {
    return {std::clamp((1 + equity.lead) / 2, 0.0, 1.0), equity.double_win, equity.double_loss};
}

class SolutionEvaluator final : public Evaluator {
  public:
    explicit SolutionEvaluator(std::shared_ptr<const Solution> solution) : solution_(std::move(solution)) {}

    bool is_exact() const override { return true; }

    Stakes stakes(const dicelab::State& /*state*/) const override {
        return solution_->goal() == Goal::points ? Stakes::of_points() : Stakes::of_wins();
    }

    /// Among plays that are equal in the goal, the one with more net points comes first.
    std::vector<RatedPlay> candidates(const dicelab::State& any, std::size_t most, Effort /*effort*/) const override {
        const State& state = own(any);
        std::vector<std::pair<double, RatedPlay>> ranked;
        for_each_ending(state.play(), [&](const Play& ending) {
            const Equity equity = solution_->equity_of_ending(ending, state.turns_played());
            ranked.emplace_back(std::round(equity.worth / kNegligibleLoss),
                                RatedPlay{state.moves_to(ending.steps()), value_of(equity)});
        });
        std::stable_sort(ranked.begin(), ranked.end(), [](const auto& a, const auto& b) {
            return std::pair(a.first, a.second.value.net_points()) > std::pair(b.first, b.second.value.net_points());
        });
        std::vector<RatedPlay> best;
        for (const auto& [rank, rated] : std::span(ranked).first(std::min(most, ranked.size()))) best.push_back(rated);
        return best;
    }

    Value value(const dicelab::State& state, const Moves& play) const override {
        return value_of(solution_->equity_of_ending(own(state).play_after(play), own(state).turns_played()));
    }

    Judgement judge(const dicelab::State& state, const Moves& play) const override {
        const RatedPlay best = candidates(state, 1, Effort::thorough)[0];
        const double loss = best.value.win - value(state, play).win;
        return loss < kNegligibleLoss ? Judgement{play} : Judgement{best.play, loss};
    }

    Luck luck(const dicelab::State& state, std::size_t roll) const override {
        const auto wins_after = [&](std::size_t some) {
            State rolled = own(state);
            rolled.apply(some);
            return value_of(solution_->best_ending(rolled.play(), rolled.turns_played()).equity).win;
        };
        double mean = 0;
        double squares = 0;
        for (std::size_t some = 0; some < kRolls.size(); ++some) {
            const double wins = wins_after(some);
            mean += wins * ways_to_roll(kRolls[some]) / 36;
            squares += wins * wins * ways_to_roll(kRolls[some]) / 36;
        }
        return {wins_after(roll) - mean, std::max(0.0, squares - mean * mean)};
    }

  private:
    static const State& own(const dicelab::State& state) { return static_cast<const State&>(state); }

    std::shared_ptr<const Solution> solution_;
};

}  // namespace

std::shared_ptr<const Solution> shared_solution(const Rules& rules, const RuleValues& values, Goal goal,
                                                Resources& resources) {
    return resources.cache.once<Solution>(
        fmt::format("{} {} {}", values.text(), rules.first_turn(), static_cast<int>(goal)),
        [&] { return std::make_shared<Solution>(rules, goal); });
}

std::shared_ptr<const Strategy> make_optimal(std::shared_ptr<const Solution> solution) {
    return std::make_shared<Optimal>(std::move(solution));
}

std::unique_ptr<const Evaluator> make_evaluator(std::shared_ptr<const Solution> solution) {
    return std::make_unique<SolutionEvaluator>(std::move(solution));
}

}  // namespace dicelab::gioul
