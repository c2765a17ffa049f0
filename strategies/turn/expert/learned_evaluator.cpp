#include "strategies/turn/expert/learned_evaluator.h"

#include <oneapi/tbb/enumerable_thread_specific.h>
#include <algorithm>
#include <optional>
#include <utility>

#include "strategies/turn/choice_evaluator.h"
#include "strategies/turn/exact/evaluator.h"
#include "strategies/turn/expert/learned_play.h"
#include "strategies/turn/expert/lookahead.h"
#include "strategies/turn/expert/turn_planner.h"

namespace dicelab::turn {
namespace {

class LearnedEvaluator : public ChoiceEvaluator {
  public:
    explicit LearnedEvaluator(std::shared_ptr<const Knowledge> knowledge)
        : ChoiceEvaluator(*knowledge->rules, knowledge->players), knowledge_(std::move(knowledge)) {}

    bool is_exact() const final { return false; }

    Judgement judge(const dicelab::State& state, const Moves& play) const final {
        // The network's floats cannot tell a smaller loss from none.
        constexpr double kLeastLoss = 1e-6;
        const std::uint32_t best = best_choice(state);
        const double loss = value(state, {best}).win - value(state, play).win;
        return loss < kLeastLoss ? Judgement{play} : Judgement{{best}, loss};
    }

  protected:
    /// Returns what the luck of the mover's roll is worth to `seat`. Any weight that is fixed before the roll leaves
    /// its mean at 0.
    static double weight_of_luck(Appraiser& appraiser, const Sighting& sighting, int seat) {
        const Standing& standing = sighting.standing;
        if (seat == standing.seat) return 1;
        return standing.players == 2
                   ? -1
                   : -share_of_loss(appraiser.worths(sighting), standing.players, standing.seat, seat);
    }

    /// Returns what the game was worth to the player who was to move at `start`, and which has had `turns` since.
    double result_of(Appraiser& appraiser, const Standing& start, const Standing& end, std::uint32_t turns) const {
        return unit() == Unit::turns ? -static_cast<double>(turns) : appraiser.worth_of_reaching(start, {end});
    }

    const std::shared_ptr<const Knowledge> knowledge_;
};

/// A turn that is asked about is solved exactly for what the network makes of its results.
class PlanningEvaluator final : public LearnedEvaluator {
  public:
    using LearnedEvaluator::LearnedEvaluator;

    Value value(const dicelab::State& state, const Moves& play) const override {
        return {
            values_of(state).counted(turn_of(state).step(play[0]).choice.value_or(Choice{}), turn_of(state).points())};
    }

    Luck luck(const dicelab::State& state, std::size_t roll) const override {
        return luck_of_roll(values_of(state), own(state), roll);
    }

    Rollout play_out(const dicelab::State& start, const Moves& play, const GameKey& key,
                     bool measures_luck) const override {
        const Rules& rules = *knowledge_->rules;
        const TurnValues& values = values_of(start);
        State state = own(start);
        const Turn& turn = state.current_turn();
        double luck = 0;
        TurnStream words(key, Purpose::refinement, 0);
        for (state.apply(play[0]); state.turn() == start.turn();
             state.apply(state.is_stuck() ? 0 : values.best(turn.choices(), turn.points()))) {
            const std::size_t roll = turn.pool().draw(words.next());
            luck += luck_of_roll(values, state, roll).gain;
            state.apply(roll);
        }
        // Later turns are drawn whole from the repertoire.
        TurnPlanner& planner = desk().planner;
        Standing standing = state.standing();
        Stream dice(key, Purpose::dice);
        Outcome outcome;
        while (!standing.is_over) {
            count_turn(rules, standing, outcome);
            const std::size_t tactic = planner.plan(standing);
            const TurnResult result =
                planner.allowed((*knowledge_->repertoire)[tactic].draws.draw(dice.word(outcome.turns)));
            luck += weight_of_luck(planner.appraiser, {standing}, start.seat()) *
                    (planner.worth_of(result) - planner.mean_of(tactic));
            end_turn(rules, standing, result);
        }
        return {{result_of(planner.appraiser, own(start).standing(), standing, outcome.turns + 1)},
                {measures_luck ? luck : 0}};
    }

    double work_of_rollout() const override { return knowledge_->work_of_game; }
    double work_of_review() const override {
        return knowledge_->repertoire->work_of_solving() * knowledge_->turns_of_game / knowledge_->players;
    }

  private:
    /// Each thread keeps the values of its latest turn, for the next decision of the same one.
    struct Desk {
        TurnPlanner planner;
        std::unique_ptr<TurnOptimizer> optimizer;
        Position position{};
        std::optional<TurnValues> values{};
    };

    Desk& desk() const {
        std::optional<Desk>& own_desk = desks_.local();
        if (!own_desk) own_desk.emplace(Desk{TurnPlanner(*knowledge_), knowledge_->repertoire->make_optimizer()});
        return *own_desk;
    }

    const TurnValues& values_of(const dicelab::State& state) const {
        Desk& latest = desk();
        const Position position = Folding().fold(*knowledge_->rules, own(state).standing());
        if (latest.values && position == latest.position) return *latest.values;
        latest.optimizer->weigh({knowledge_->repertoire->stakes_of(latest.planner.aim_at(own(state).standing()))});
        latest.position = position;
        return latest.values.emplace(latest.optimizer->values(0));
    }

    std::uint32_t best_choice(const dicelab::State& state) const override {
        return static_cast<std::uint32_t>(values_of(state).best(turn_of(state).choices(), turn_of(state).points()));
    }

    mutable tbb::enumerable_thread_specific<std::optional<Desk>> desks_;
};

class SteppingEvaluator final : public LearnedEvaluator {
  public:
    explicit SteppingEvaluator(const std::shared_ptr<const Knowledge>& knowledge)
        : LearnedEvaluator(knowledge), player_(make_learned_play(knowledge)) {}

    Value value(const dicelab::State& state, const Moves& play) const override {
        return {worths_of(own(state))[play[0]]};
    }

    Luck luck(const dicelab::State& state, std::size_t roll) const override {
        const Graph& graph = *knowledge_->rules->graph;
        const std::uint32_t node = turn_of(state).node();
        const std::span<const double> worths = lookahead().rate_branches(place_of(own(state)));
        double actual = 0;
        double mean = 0;
        double squares = 0;
        for (std::size_t i = 0; i < worths.size(); ++i) {
            const Branch& branch = graph.nodes[node].branches[i];
            if (branch.offer == graph.offer_after(node, roll)) actual = worths[i];
            mean += branch.chance * worths[i];
            squares += branch.chance * worths[i] * worths[i];
        }
        return {actual - mean, std::max(0.0, squares - mean * mean)};
    }

    Rollout play_out(const dicelab::State& start, const Moves& play, const GameKey& key,
                     bool measures_luck) const override {
        Appraiser& appraiser = lookahead().appraiser;
        State state = own(start);
        const Turn& turn = state.current_turn();
        double all_luck = 0;
        for (state.apply(play[0]); state.next() != State::Next::nothing;) {
            const std::size_t move = state.next_move(*player_, key);
            if (measures_luck && !turn.awaits_choice() && turn.pool().rolls() > 1) {
                const Sighting sighting{state.standing(), state.sheets().numbers(), turn.node(), turn.points()};
                all_luck += weight_of_luck(appraiser, sighting, start.seat()) * luck(state, move).gain;
            }
            state.apply(move);
        }
        return {{result_of(appraiser, own(start).standing(), state.standing(), state.turn() - start.turn())},
                {all_luck}};
    }

    /// Luck takes a look at every roll, unless that is part of a stage that is worked out anyway.
    double work_of_rollout() const override {
        constexpr double kWorkOfBranch = 0.15;
        const auto branches = static_cast<double>(knowledge_->rules->graph->nodes[Graph::kOpening].branches.size());
        return knowledge_->work_of_game * (2 + kWorkOfBranch * (lookahead().searches(Graph::kOpening) ? 0 : branches));
    }
    double work_of_review() const override { return 3 * knowledge_->work_of_game / knowledge_->players; }

  private:
    static Lookahead::Place place_of(const State& state) {
        return {state.standing(), state.sheets(), state.current_turn().node(), state.current_turn().points()};
    }

    Lookahead& lookahead() const {
        std::optional<Lookahead>& own_lookahead = lookaheads_.local();
        return own_lookahead ? *own_lookahead : own_lookahead.emplace(*knowledge_);
    }

    std::span<const double> worths_of(const State& state) const {
        const Turn& turn = state.current_turn();
        return lookahead().rate(place_of(state),
                                knowledge_->rules->graph->offer_after(turn.node(), turn.current_roll().value_or(0)),
                                turn.choices(), Lookahead::Depth::deep);
    }

    std::uint32_t best_choice(const dicelab::State& state) const override {
        const std::span<const double> worths = worths_of(own(state));
        return static_cast<std::uint32_t>(std::ranges::max_element(worths) - worths.begin());
    }

    std::shared_ptr<const Strategy> player_;
    mutable tbb::enumerable_thread_specific<std::optional<Lookahead>> lookaheads_;
};

}  // namespace

std::unique_ptr<const Evaluator> make_evaluator(std::shared_ptr<const Knowledge> knowledge) {
    if (knowledge->method() == Method::turns) return std::make_unique<PlanningEvaluator>(std::move(knowledge));
    return std::make_unique<SteppingEvaluator>(knowledge);
}

}  // namespace dicelab::turn
