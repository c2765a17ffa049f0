#pragma once

#include "sim/turn/turn_stream.h"
#include "sim/turn/walk.h"

namespace dicelab::turn {

/// This is one turn, a roll and a choice at a time. The engine, a state and a replay all step their turns here.
class Turn {
  public:
    /// Begins a turn at `node` with `points`, for a player on `score`. The rules must outlive it.
    Turn(const Rules& rules, int score, std::uint32_t node = Graph::kOpening, int points = 0)
        : graph_(rules.graph.get()), limits_(rules, score), node_(node), points_(points) {}

    /// Becomes the opening of another turn, and keeps its memory.
    void begin_anew(const Rules& rules, int score, std::uint32_t opening = Graph::kOpening) {
        limits_ = {rules, score};
        node_ = opening;
        points_ = 0;
        rolls_ = decisions_ = 0;
        awaits_choice_ = false;
    }

    std::uint32_t node() const { return node_; }
    const Pool& pool() const { return graph_->pool_of(node_); }
    bool has_dice() const { return !pool().shown(0).empty(); }

    /// Returns the points of the turn before the roll that is being played.
    int points() const { return points_; }

    /// These count the rolls that have been played, and those among them that left two or more choices.
    std::uint32_t rolls() const { return rolls_; }
    std::uint32_t decisions() const { return decisions_; }

    /// Makes a roll of the pool. A choice must follow.
    void roll(std::size_t roll) {
        roll_ = roll;
        offer(graph_->offers[graph_->offer_after(node_, roll)]);
    }

    /// Makes a roll in a game with a sheet or a board, whose numbers decide what the choices are.
    void roll(std::size_t roll, const Rules& rules, Referee& referee, Sheets& sheets) {
        roll_ = roll;
        sheets.find_choices(rules, referee, graph_->offer_after(node_, roll), points_, own_choices_);
        are_choices_own_ = awaits_choice_ = true;
    }

    /// Offers the choices to stop with the points of the turn or to roll on from its node, whatever roll led there.
    void offer_stop_or_roll();

    bool awaits_choice() const { return awaits_choice_; }

    /// Returns the roll that is being played. There is none after `offer_stop_or_roll`.
    std::optional<std::size_t> current_roll() const { return roll_; }

    /// Returns the choices that the rules allow. If there is none, the roll is a bust.
    std::span<const Choice> choices() const { return are_choices_own_ ? own_choices_ : graphs_choices_; }

    /// Returns the roll with the choice at `place`.
    Step step(std::size_t place) const {
        return {node_, roll_.value_or(0), choices().empty() ? std::nullopt : std::optional(choices()[place])};
    }

    /// Returns the place of the choice that the strategy takes. It is asked only if there are two or more, and then
    /// gets word number `seed` of the stream.
    std::size_t ask(const Strategy& strategy, const Rules& rules, const Standing& standing, TurnStream& words,
                    std::uint32_t seed, Sheets* sheets = nullptr) const {
        if (choices().size() < 2) return 0;
        const std::size_t roll = roll_.value();
        return strategy.choose({rules, standing, node_, points_, graph_->offer_after(node_, roll), choices(), roll,
                                static_cast<int>(rolls_) + 1, words.word(seed), sheets});
    }

    /// Takes the choice at `place`, or the bust. Returns the result if that ends the turn.
    std::optional<TurnResult> take(std::size_t place) {
        awaits_choice_ = false;
        if (choices().empty()) return 0;
        const Choice choice = choices()[place];
        if (!choice.goes_on()) return choice.result(points_);
        decisions_ += choices().size() > 1 ? 1 : 0;
        node_ = choice.next;
        points_ += choice.gain;
        if (points_ > kHighestScore) throw_score_past_limit();
        if (++rolls_ == kMostRolls) throw_endless_turn();
        return std::nullopt;
    }

  private:
    static constexpr std::uint32_t kMostRolls = 1'000'000;

    [[noreturn]] static void throw_endless_turn();

    void offer(const Offer& all) {
        graphs_choices_ = limits_.allowed(all, points_, own_choices_);
        are_choices_own_ = graphs_choices_.data() == own_choices_.data();
        awaits_choice_ = true;
    }

    const Graph* graph_;
    Limits limits_;
    std::uint32_t node_;
    int points_;
    std::uint32_t rolls_ = 0;
    std::uint32_t decisions_ = 0;
    std::optional<std::size_t> roll_;
    bool awaits_choice_ = false;

    // The choices lie in the graph unless the rules forbid some. A copy of the turn must not point into this one.
    bool are_choices_own_ = false;
    std::span<const Choice> graphs_choices_;
    Offer own_choices_;
};

}  // namespace dicelab::turn
