#include "strategies/turn/exact/evaluator.h"

#include <cmath>
#include <numeric>

#include "sim/turn/state.h"

namespace dicelab::turn {
namespace {

class SolutionEvaluator final : public Evaluator {
  public:
    explicit SolutionEvaluator(std::shared_ptr<const Solution> solution) : solution_(std::move(solution)) {}

    bool is_exact() const override { return true; }

    Unit unit() const override {
        if (solution_->start().players > 1) return Unit::win_chance;
        return solution_->rules().is_race() ? Unit::turns : Unit::points;
    }

    void require_known(const dicelab::State& state) const override {
        const Turn& turn = turn_of(state);
        if (!std::isnan(values_of(state)->of_rolling(turn.node(), turn.points()))) return;
        const Graph& graph = *solution_->rules().graph;
        const std::string memory = memory_text(graph.memory_names, graph.nodes[turn.node()].memory);
        throw InputError("no turn rolls with {} points{} at these scores, or none often enough to be solved",
                         turn.points(), memory.empty() ? "" : " and " + memory)
            .about("points");
    }

    std::vector<RatedPlay> candidates(const dicelab::State& state, std::size_t most, Effort /*effort*/) const override {
        const Turn& turn = turn_of(state);
        const std::size_t best = state.is_stuck() ? 0 : values_of(state)->best(turn.choices(), turn.points());
        std::vector<RatedPlay> all;
        for (std::uint32_t place = 0; place < state.move_count(); ++place)
            all.push_back({{place}, value(state, {place})});
        const auto rank = [&](const RatedPlay& rated) {
            return std::pair(rated.play[0] == best, std::isnan(rated.value.win) ? kForbidden : rated.value.win);
        };
        std::stable_sort(all.begin(), all.end(), [&](auto& a, auto& b) { return rank(a) > rank(b); });
        all.resize(std::min(most, all.size()));
        return all;
    }

    Value value(const dicelab::State& state, const Moves& play) const override {
        const Turn& turn = turn_of(state);
        return {values_of(state)->of(turn.step(play[0]).choice.value_or(Choice{}), turn.points())};
    }

    /// A choice that goes on past the solver's horizon counts as a bust here, as it does in the solution.
    Judgement judge(const dicelab::State& state, const Moves& play) const override {
        const Turn& turn = turn_of(state);
        const auto values = values_of(state);
        const auto best = static_cast<std::uint32_t>(values->best(turn.choices(), turn.points()));
        const double loss = values->counted(turn.choices()[best], turn.points()) -
                            values->counted(turn.choices()[play[0]], turn.points());
        return loss < kNegligibleLoss ? Judgement{play} : Judgement{{best}, loss};
    }

    Luck luck(const dicelab::State& state, std::size_t roll) const override {
        const Graph& graph = *solution_->rules().graph;
        const Turn& turn = turn_of(state);
        const auto values = values_of(state);
        const Limits limits(solution_->rules(), own(state).standing().score());
        Offer scratch;
        const auto value_of_offer = [&](std::uint32_t offer) {
            const auto allowed = limits.allowed(graph.offers[offer], turn.points(), scratch);
            return values->counted(allowed.empty() ? Choice{} : allowed[values->best(allowed, turn.points())],
                                   turn.points());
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

  private:
    static const State& own(const dicelab::State& state) { return static_cast<const State&>(state); }
    static const Turn& turn_of(const dicelab::State& state) { return own(state).current_turn(); }

    std::shared_ptr<const TurnValues> values_of(const dicelab::State& state) const {
        return solution_->turn_values_at(solution_->nearest(own(state).standing()));
    }

    std::shared_ptr<const Solution> solution_;
};

}  // namespace

std::unique_ptr<const Evaluator> make_evaluator(std::shared_ptr<const Solution> solution) {
    return std::make_unique<SolutionEvaluator>(std::move(solution));
}

}  // namespace dicelab::turn
