#pragma once

#include "sim/state.h"
#include "sim/turn/turn.h"

namespace dicelab::turn {

struct MoveCount {
    int rolls = 0;
    int decisions = 0;

    void operator+=(const MoveCount& more) {
        rolls += more.rolls;
        decisions += more.decisions;
    }
};

/// The state of a turn game is how the game stands, and the turn in progress. state_text.cpp has its text.
class State final : public dicelab::State {
  public:
    /// `most_points` bounds the scores of the game.
    State(const Rules& rules, const Standing& start, int most_points, Sheets sheets = {});

    const Rules& rules() const { return *rules_; }
    const Standing& standing() const { return standing_; }
    const Sheets& sheets() const { return sheets_; }
    const Turn& current_turn() const { return turn_; }

    /// Returns how many turns have been played from the start of this state's game.
    std::uint32_t turns_played() const { return outcome_.turns; }

    /// Puts another turn of the same player in place of the one in progress.
    void resume(Turn turn) { turn_ = std::move(turn); }

    /// Returns the roll that the dice of `key` show next, or else the choice that the strategy takes.
    std::size_t next_move(const Strategy& strategy, const GameKey& key) const;
    /// Makes those moves until the turn ends, and counts them. The game has a sheet or a board.
    MoveCount play_turn(const Strategy& strategy, const GameKey& key);

    /// Ends the turn in progress with this result, as its last choice would.
    void finish_turn(TurnResult result);

    /// Returns the place of a choice by its name, or by a beginning that only it has. An InputError lists the choices.
    std::uint32_t find_choice(std::string_view typed) const;

    std::unique_ptr<dicelab::State> copy() const override { return std::make_unique<State>(*this); }
    int players() const override { return standing_.players; }
    Next next() const override {
        return standing_.is_over ? Next::nothing : turn_.awaits_choice() ? Next::choice : Next::roll;
    }
    int seat() const override { return standing_.seat; }
    int turn() const override { return first_turn_ + static_cast<int>(outcome_.turns); }
    bool begins_turn() const override { return next() == Next::roll && turn_.rolls() == 0; }
    std::size_t move_count() const override;
    Move move(std::size_t place) const override;
    void apply(std::size_t place) override;
    bool is_stuck() const override { return turn_.choices().empty(); }
    Outcome outcome() const override { return outcome_; }
    std::string key() const override;

    std::vector<Observed> observed() const override;
    std::size_t most_choices() const override;
    void observe(int viewer, std::span<float> numbers) const override;

    std::string text() const override { return sheets_.is_empty() ? to_text(standing_) : sheets_.text(); }
    std::string position() const override {
        return sheets_.is_empty() ? to_text_from_mover(standing_) : sheets_.text();
    }
    std::optional<int> turn_of_position() const override;
    std::string roll_text() const override;
    std::vector<Circumstance> circumstances() const override;
    DecisionKind decision_kind() const override;
    Moves read_play(std::string_view typed) const override;
    std::string write_play(const Moves& play) const override { return move(play.at(0)).text; }
    std::string_view notation() const override;
    std::string name_of_seat(int seat) const override;
    std::string picture(int viewer) const override;
    std::string describe_roll() const override;
    std::string describe_choices() const override;
    Replay begin_replay() const override;
    void add_turn(Replay& replay, const Moves& moves) const override;

  private:
    bool has_numbered_choices() const;

    // state_sheets.cpp has these, for a game with a sheet or a board.
    Referee& referee() const { return rules_->lasting->referee(standing_.players); }
    std::size_t move_on_sheets(const Strategy& strategy, TurnStream& words) const;
    void roll_on_sheets(std::size_t roll);
    /// Returns whether the turn has ended.
    bool choose_on_sheets(std::size_t place);
    void open_turn();
    [[noreturn]] void refuse_endless() const;
    [[noreturn]] void rethrow_with_position(const InputError& error, std::optional<std::size_t> roll) const;
    std::string key_of_sheets() const;
    std::vector<Observed> observed_on_sheets() const;
    void observe_sheets(int viewer, std::span<float> numbers) const;

    const Rules* rules_;
    int first_turn_;
    int most_points_;
    Standing standing_;
    mutable Sheets sheets_;  // A strategy that asks for a feature notes there what it has read.
    Turn turn_;
    Outcome outcome_;
};

/// Returns the state before the first turn of a game with a sheet or a board.
State first_state_of(const Rules& rules, int players);

/// Makes so many random moves from `start`, and begins again whenever a game ends. `look` sees the state before each.
void play_at_random(const State& start, std::uint32_t moves, const std::function<void(const State&)>& look);

/// Returns the most choices of a list, and the most changes of a choice, that some random games of such a game show.
Lasting::Bounds bounds_of(const Rules& rules, int players);

}  // namespace dicelab::turn
