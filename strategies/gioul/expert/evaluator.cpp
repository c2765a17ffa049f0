#include "strategies/gioul/expert/evaluator.h"

#include "sim/gioul/ending_search.h"
#include "sim/gioul/state.h"
#include "strategies/gioul/exact/bear_off_race.h"
#include "strategies/gioul/expert/expert.h"
#include "strategies/gioul/expert/lookahead.h"
#include "strategies/gioul/expert/match_table.h"
#include "strategies/gioul/expert/opening_book.h"
#include "strategies/gioul/expert/rollout.h"

namespace dicelab::gioul {
namespace {

/// This beam takes only a few milliseconds.
constexpr std::size_t kQuickBeam = 64;

/// This one holds every ending of the short ladders, and still takes only milliseconds for 1-1.
constexpr std::size_t kThoroughBeam = 512;

/// The network names so many endings for each candidate, and a look a roll ahead picks among them.
constexpr std::size_t kEndingsPerCandidate = 4;

/// Both sides play the games out with this beam, which is narrower than that of `expert`, and with no second look, to
/// fit in more games.
constexpr int kRolloutBeam = 4;

double fraction(std::int32_t fixed_point) { return static_cast<double>(fixed_point) / Chances::kCertain; }

Value value_of(Chances chances) {
    return {fraction(chances.win), fraction(chances.double_win), fraction(chances.double_loss)};
}

class NetworkEvaluator final : public Evaluator {
  public:
    NetworkEvaluator(std::shared_ptr<const Network> network, const Rules& rules, Goal goal, Isa isa)
        : network_(std::move(network)),
          estimator_(network_->weights, isa, network_->is_of_expert),
          quick_estimator_(network_->weights, isa),
          stakes_(goal, rules, quick_estimator_),
          player_(make_expert(network_, rules, {.goal = goal, .beam = kRolloutBeam, .looks_twice = false}, isa)) {}

    bool is_exact() const override { return false; }

    Stakes stakes(const dicelab::State& state) const override {
        return stakes_.at(state.match().seen_from(state.seat()));
    }

    std::vector<RatedPlay> candidates(const dicelab::State& any, std::size_t most, Effort effort) const override {
        const State& state = own(any);
        const Stakes at_stake = stakes(state);
        const bool is_quick = effort == Effort::quick;
        const std::span<const PlannedPlay> plans = planner().plan(
            estimator_, state.play(), state.turns_played(),
            {at_stake, is_quick ? kQuickBeam : kThoroughBeam, is_quick ? most : kEndingsPerCandidate * most, true});
        std::vector<PlannedPlay> rated(plans.begin(), plans.end());
        const auto worth_of = [&](const PlannedPlay& plan) { return plan.chances.worth(at_stake); };
        for (PlannedPlay& plan : rated) plan.chances = estimator_.chances(plan.play, state.turns_played());
        // The fastest race is no worse than another play, whatever the network thinks of the two.
        if (rated[0].is_sure && network_->is_of_expert && !chance_in_bear_off(rated[0].play, state.turns_played()))
            rated[0].chances = std::ranges::max(rated, {}, worth_of).chances;
        std::vector<std::pair<std::int32_t, std::size_t>> ranks;
        for (const PlannedPlay& plan : rated) {
            const std::int32_t worth =
                is_quick ? worth_of(plan)
                : plan.is_sure
                    ? std::numeric_limits<std::int32_t>::max()
                    : chances_a_roll_ahead(estimator_, plan.play, state.turns_played(), at_stake).worth(at_stake);
            ranks.emplace_back(-worth, ranks.size());
        }
        std::sort(ranks.begin(), ranks.end());
        std::vector<RatedPlay> best;
        for (const auto& [rank, place] : std::span(ranks).first(std::min(most, ranks.size())))
            best.push_back({state.moves_to(rated[place].play.steps()), value_of(rated[place].chances)});
        return best;
    }

    Value value(const dicelab::State& state, const Moves& play) const override {
        return value_of(estimator_.chances(own(state).play_after(play), own(state).turns_played()));
    }

    /// The play and the network's favourites are each judged a roll ahead.
    Judgement judge(const dicelab::State& any, const Moves& play) const override {
        constexpr std::size_t kJudgingBeam = 128;
        constexpr std::size_t kJudgedEndings = 6;
        // A play that the network puts further behind its favourite is seldom the best a roll later.
        constexpr double kNear = 0.02 * Chances::kCertain;
        const State& state = own(any);
        const Stakes at_stake = stakes(state);
        const Play ending = state.play_after(play);
        if (const auto opening = book_play(*network_, state.play(), at_stake); opening && end_alike(*opening, ending))
            return {play};
        const std::span<const PlannedPlay> plans =
            planner().plan(estimator_, state.play(), state.turns_played(), {at_stake, kJudgingBeam, kJudgedEndings});
        const auto worth_after = [&](const Play& judged) {
            return chances_a_roll_ahead(estimator_, judged, state.turns_played(), at_stake).worth(at_stake);
        };
        const double least = plans.front().chances.worth(at_stake) - kNear * at_stake.range();
        Judgement judgement{play};
        std::optional<std::int32_t> worth;
        for (const PlannedPlay& plan : plans) {
            if (end_alike(plan.play, ending) || plan.chances.worth(at_stake) < least) continue;
            if (!worth) worth = worth_after(ending);
            const double loss = at_stake.unit * fraction(worth_after(plan.play) - *worth);
            if (loss > judgement.loss) judgement = {state.moves_to(plan.play.steps()), loss};
        }
        return judgement;
    }

    Luck luck(const dicelab::State& any, std::size_t roll) const override {
        const State& state = own(any);
        const Position board = state.board();
        const Stakes at_stake = stakes(state);
        const auto gain_of = [&](Roll some) {
            return at_stake.unit * fraction(estimator_
                                                .luck(state.rules(), board[state.seat()], board[1 - state.seat()], some,
                                                      state.turns_played())
                                                .worth(at_stake));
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
        const PlayedOut game =
            roll_out(own(state).play_after(play), own(state).turns_played(), state.match().seen_from(state.seat()),
                     *player_, measures_luck ? &quick_estimator_ : nullptr, key);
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
    Estimator quick_estimator_;  // Any opinion will do to take the luck out of a game.
    GoalStakes stakes_;
    std::shared_ptr<const Strategy> player_;
};

}  // namespace

std::unique_ptr<const Evaluator> make_evaluator(std::shared_ptr<const Network> network, const Rules& rules, Goal goal,
                                                Isa isa) {
    return std::make_unique<NetworkEvaluator>(std::move(network), rules, goal, isa);
}

}  // namespace dicelab::gioul
