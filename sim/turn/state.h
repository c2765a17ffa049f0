#pragma once

#include "sim/state.h"
#include "sim/turn/turn.h"

namespace dicelab::turn {

/// The state of a turn game is how the game stands, and the turn in progress. state_text.cpp has its text.
class State final : public dicelab::State {
  public:
    /// `most_points` bounds the scores of the game.
    State(const Rules& rules, const Standing& start, int most_points)
        : rules_(&rules),
          first_turn_(start.clock + 1),
          most_points_(most_points),
          standing_(start),
          turn_(rules, start.score()) {}

    const Rules& rules() const { return *rules_; }
    const Standing& standing() const { return standing_; }
    const Turn& current_turn() const { return turn_; }

    /// Returns how many turns have been played from the start of this state's game.
    std::uint32_t turns_played() const { return outcome_.turns; }

    /// Puts another turn of the same player in place of the one in progress.
    void resume(Turn turn) { turn_ = std::move(turn); }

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

    std::string text() const override { return to_text(standing_); }
    std::string position() const override { return to_text_from_mover(standing_); }
    std::optional<int> turn_of_position() const override;
    std::string roll_text() const override;
    std::vector<Circumstance> circumstances() const override;
    DecisionKind decision_kind() const override;
    Moves read_play(std::string_view typed) const override;
    std::string write_play(const Moves& play) const override { return move(play.at(0)).text; }
    std::string_view notation() const override;
    std::string name_of_seat(int seat) const override;
    std::string describe_roll() const override;
    std::string describe_choices() const override;
    Replay begin_replay() const override;
    void add_turn(Replay& replay, const Moves& moves) const override;

  private:
    bool has_numbered_choices() const;

    const Rules* rules_;
    int first_turn_;
    int most_points_;
    Standing standing_;
    Turn turn_;
    Outcome outcome_;
};

}  // namespace dicelab::turn
