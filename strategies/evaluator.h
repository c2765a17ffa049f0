// An evaluator says what each play of a state is worth. Advice, hints and reviews are written on it, for every game.
#pragma once

#include "sim/dice.h"
#include "sim/state.h"
#include "strategies/goal.h"

namespace dicelab {

/// A play that gives up less than this is as good as the best.
inline constexpr double kNegligibleLoss = 1e-12;

/// This is what a position is worth to one player.
struct Value {
    static constexpr double kMostPoints = 2;  ///< A win counts once or double.

    /// This is the chance of winning. For one who plays alone it is in the evaluator's unit, and higher is better.
    double win = 0;

    // These are the chances of a win and a loss that count double, in a game that has them.
    double double_win = 0;
    double double_loss = 0;

    double points() const { return win + double_win; }
    double net_points() const { return 2 * win - 1 + double_win - double_loss; }
    double worth(const Stakes& stakes) const {
        return stakes.single_loss +
               stakes.unit * (win + stakes.double_win * double_win - stakes.double_loss * double_loss);
    }
};

struct RatedPlay {
    Moves play;
    Value value;  ///< This is for the player who makes the play. It is no number if the evaluator does not know it.
};

struct Judgement {
    Moves best;
    double loss = 0;
};

struct Luck {
    double gain = 0;      ///< This is what the roll is worth to its player, beyond the mean of all rolls.
    double variance = 0;  ///< This is the variance of that gain over all rolls.
};

/// This is a game that was played out, as one player sees it.
struct Rollout {
    Value result;
    Value luck;  ///< This is summed over the rolls of all players. Its mean over many games is 0.
};

/// All threads share an evaluator. It takes only states of its own game.
class Evaluator {
  public:
    enum class Unit : std::uint8_t { win_chance, turns, points };
    enum class Effort : std::uint8_t { quick, thorough };

    virtual ~Evaluator() = default;

    /// Returns whether its values are those of best play by everybody, and no estimates.
    virtual bool is_exact() const = 0;

    virtual Unit unit() const { return Unit::win_chance; }

    /// Returns what it plays for, for the seat that rolls or chooses next. Losses and luck are in the same terms.
    virtual Stakes stakes(const State& /*state*/) const { return Stakes::of_wins(); }

    /// Throws an InputError if it has no value for the decision that comes next.
    virtual void require_known(const State& /*state*/) const {}

    /// Returns up to `most` plays that end differently, the best first. A choice must come next. A thorough
    /// search may look deeper than `value` does, so its order need not be that of the values.
    virtual std::vector<RatedPlay> candidates(const State& state, std::size_t most, Effort effort) const = 0;

    /// Returns the value of a whole play for the player who makes it.
    virtual Value value(const State& state, const Moves& play) const = 0;

    /// Compares a whole play with the best, where the state `has_choice`. One that is as good as any is the best.
    virtual Judgement judge(const State& state, const Moves& play) const = 0;

    /// Says how lucky a roll is. A roll must come next.
    virtual Luck luck(const State& state, std::size_t roll) const = 0;

    /// Plays the game on to its end after `play`, with the dice of `key`. Only an estimate needs that.
    virtual Rollout play_out(const State& /*state*/, const Moves& /*play*/, const GameKey& /*key*/,
                             bool /*measures_luck*/) const {
        throw std::logic_error("an exact evaluator plays no game out");
    }

    /// These count the work of playing a game out, and of judging one player through a game, in units of about a
    /// nanosecond. The count is the same on every machine, and is 0 where games are always quick enough.
    virtual double work_of_rollout() const { return 0; }
    virtual double work_of_review() const { return 0; }

    /// Returns the play that `judge` finds no fault with.
    Moves best_play(const State& state) const { return judge(state, candidates(state, 1, Effort::quick)[0].play).best; }
};

}  // namespace dicelab
