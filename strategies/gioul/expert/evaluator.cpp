#include "strategies/gioul/expert/evaluator.h"

#include "sim/gioul/ending_search.h"
#include "sim/gioul/state.h"
#include "strategies/gioul/expert/expert.h"
#include "strategies/gioul/expert/lookahead.h"
#include "strategies/gioul/expert/rollout.h"

namespace dicelab::gioul {
namespace {

/// This beam takes only a few milliseconds.
constexpr std::size_t kQuickBeam = 64;

/// This one holds every ending of the short ladders, and still takes only milliseconds for 1-1.
constexpr std::size_t kThoroughBeam = 512;

/// The network names so many endings for each candidate, and a look a roll ahead picks among them.
constexpr std::size_t kEndingsPerCandidate = 4;

/// Both sides play the games out with this beam, which is narrower than that of `expert`, to fit in more games.
constexpr int kRolloutBeam = 4;

double fraction(std::int32_t fixed_point) { return static_cast<double>(fixed_point) / Chances::kCertain; }

Value value_of(Chances chances) {
    return {fraction(chances.win), fraction(chances.double_win), fraction(chances.double_loss)};
}

class NetworkEvaluator final : public Evaluator {
  public:
    NetworkEvaluator(std::shared_ptr<const Network> network, Goal goal, Isa isa)
        : network_(std::move(network)),
          estimator_(network_->weights, isa),
          goal_(goal),
          player_(make_expert(network_, {.goal = goal, .beam = kRolloutBeam}, isa)) {}

    bool is_exact() const override { return false; }

    std::vector<RatedPlay> candidates(const dicelab::State& any, std::size_t most, Effort effort) const override {
        const State& state = own(any);
        const bool is_quick = effort == Effort::quick;
        const std::span<const PlannedPlay> plans = planner().plan(
            estimator_, state.play(), state.turns_played(),
            {goal_, is_quick ? kQuickBeam : kThoroughBeam, is_quick ? most : kEndingsPerCandidate * most});
        std::vector<std::pair<std::int32_t, std::size_t>> ranks;
        for (const PlannedPlay& plan : plans) {
            const Chances chances =
                is_quick ? plan.chances : chances_a_roll_ahead(estimator_, plan.play, state.turns_played(), goal_);
            ranks.emplace_back(-chances.worth(goal_), ranks.size());
        }
        std::sort(ranks.begin(), ranks.end());
        std::vector<RatedPlay> best;
        for (const auto& [rank, place] : std::span(ranks).first(std::min(most, ranks.size())))
            best.push_back({state.moves_to(plans[place].play.steps()), value_of(plans[place].chances)});
        return best;
    }

    Value value(const dicelab::State& state, const Moves& play) const override {
        return value_of(estimator_.chances(own(state).play_after(play), own(state).turns_played()));
    }

    /// The play and the network's favourites are each judged a roll ahead.
    Judgement judge(const dicelab::State& any, const Moves& play) const override {
        constexpr Search kSearch{.width = 32, .endings = 4};
        // A play that the network puts further behind its favourite is seldom the best a roll later.
        constexpr std::int32_t kNear = Chances::kCertain / 50;
        const State& state = own(any);
        const Play ending = state.play_after(play);
        const std::span<const PlannedPlay> plans =
            planner().plan(estimator_, state.play(), state.turns_played(), kSearch);
        const auto wins_after = [&](const Play& judged) {
            return chances_a_roll_ahead(estimator_, judged, state.turns_played(), Goal::wins).win;
        };
        Judgement judgement{play};
        std::optional<std::int32_t> wins;
        for (const PlannedPlay& plan : plans) {
            if (end_alike(plan.play, ending) || plan.chances.win < plans.front().chances.win - kNear) continue;
            if (!wins) wins = wins_after(ending);
            const double loss = fraction(wins_after(plan.play) - *wins);
            if (loss > judgement.loss) judgement = {state.moves_to(plan.play.steps()), loss};
        }
        return judgement;
    }

    Luck luck(const dicelab::State& any, std::size_t roll) const override {
        const State& state = own(any);
        const Position board = state.board();
        const auto gain_of = [&](Roll some) {
            return fraction(
                estimator_.luck(state.rules(), board[state.seat()], board[1 - state.seat()], some, state.turns_played())
                    .win);
        };
        Luck luck{gain_of(kRolls.at(roll))};
        for (const Roll some : kRolls) {
            const double gain = gain_of(some);
            luck.variance += gain * gain * ways_to_roll(some) / 36;
        }
        return luck;
    }

    Rollout play_out(const dicelab::State& state, const Moves& play, const GameKey& key,
                     bool measures_luck) const override {
        const PlayedOut game = roll_out(own(state).play_after(play), own(state).turns_played(), *player_,
                                        measures_luck ? &estimator_ : nullptr, key);
        return {value_of(game.result), value_of(game.luck)};
    }

  private:
    static const State& own(const dicelab::State& state) { return static_cast<const State&>(state); }

    static Planner& planner() {
        thread_local Planner planner;
        return planner;
    }

    std::shared_ptr<const Network> network_;
    Estimator estimator_;
    Goal goal_;
    std::shared_ptr<const Strategy> player_;
};

}  // namespace

std::unique_ptr<const Evaluator> make_evaluator(std::shared_ptr<const Network> network, Goal goal, Isa isa) {
    return std::make_unique<NetworkEvaluator>(std::move(network), goal, isa);
}

}  // namespace dicelab::gioul
