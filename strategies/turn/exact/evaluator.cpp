#include "strategies/turn/exact/evaluator.h"

#include <cmath>

#include "sim/turn/state.h"
#include "strategies/turn/choice_evaluator.h"

namespace dicelab::turn {
namespace {

class SolutionEvaluator final : public ChoiceEvaluator {
  public:
    explicit SolutionEvaluator(std::shared_ptr<const Solution> solution)
        : ChoiceEvaluator(solution->rules(), solution->start().players), solution_(std::move(solution)) {}

    bool is_exact() const override { return true; }

    void require_known(const dicelab::State& state) const override {
        const Turn& turn = turn_of(state);
        if (!std::isnan(values_of(state)->of_rolling(turn.node(), turn.points()))) return;
        const Graph& graph = *solution_->rules().graph;
        const std::string memory = memory_text(graph.memory_names, graph.nodes[turn.node()].memory);
        throw InputError("no turn rolls with {} points{} at these scores, or none often enough to be solved",
                         turn.points(), memory.empty() ? "" : " and " + memory)
            .about("points");
    }

    Value value(const dicelab::State& state, const Moves& play) const override {
        const Turn& turn = turn_of(state);
        return {values_of(state)->of(turn.step(play[0]).choice.value_or(Choice{}), turn.points())};
    }

    /// A choice that goes on past the solver's horizon counts as a bust here, as it does in the solution.
    Judgement judge(const dicelab::State& state, const Moves& play) const override {
        const Turn& turn = turn_of(state);
        const auto values = values_of(state);
        const std::uint32_t best = best_choice(state);
        const double loss = values->counted(turn.choices()[best], turn.points()) -
                            values->counted(turn.choices()[play[0]], turn.points());
        return loss < kNegligibleLoss ? Judgement{play} : Judgement{{best}, loss};
    }

    Luck luck(const dicelab::State& state, std::size_t roll) const override {
        return luck_of_roll(*values_of(state), own(state), roll);
    }

  private:
    std::uint32_t best_choice(const dicelab::State& state) const override {
        return static_cast<std::uint32_t>(values_of(state)->best(turn_of(state).choices(), turn_of(state).points()));
    }

    std::shared_ptr<const TurnValues> values_of(const dicelab::State& state) const {
        return solution_->turn_values_at(solution_->nearest(own(state).standing()));
    }

    std::shared_ptr<const Solution> solution_;
};

}  // namespace

Luck luck_of_roll(const TurnValues& values, const State& state, std::size_t roll) {
    const Graph& graph = *state.rules().graph;
    const Turn& turn = state.current_turn();
    const Limits limits(state.rules(), state.standing().score());
    Offer scratch;
    const auto value_of_offer = [&](std::uint32_t offer) {
        const auto allowed = limits.allowed(graph.offers[offer], turn.points(), scratch);
        return values.counted(allowed.empty() ? Choice{} : allowed[values.best(allowed, turn.points())], turn.points());
    };
    double mean = 0;
    double squares = 0;
    for (const Branch& branch : graph.nodes[turn.node()].branches) {
        const double one = value_of_offer(branch.offer);
        mean += branch.chance * one;
        squares += branch.chance * one * one;
    }
    return {value_of_offer(graph.offer_after(turn.node(), roll)) - mean, std::max(0.0, squares - mean * mean)};
}

std::unique_ptr<const Evaluator> make_evaluator(std::shared_ptr<const Solution> solution) {
    return std::make_unique<SolutionEvaluator>(std::move(solution));
}

}  // namespace dicelab::turn
