#pragma once

#include "sim/gioul/turn.h"
#include "sim/state.h"

namespace dicelab::gioul {

/// The state of Gioul is the board and the play in progress. A choice is a step. state_text.cpp has its text.
class State final : public dicelab::State {
  public:
    /// `position` is by seat, and `starter` is to roll.
    State(const Rules& rules, const Position& position, int starter, const Occasion& occasion = {})
        : rules_(&rules), position_(position), starter_(starter), occasion_(occasion) {}

    State(const State& other);
    State& operator=(const State&) = delete;

    const Rules& rules() const { return *rules_; }
    const Occasion& occasion() const { return occasion_; }

    /// Returns the sides by seat, with the steps that have been made so far.
    Position board() const;

    /// Returns how many turns have been played from the start of this state's game.
    std::uint32_t turns_played() const { return turns_; }

    /// Returns the play in progress. A choice must come next.
    const Play& play() const { return play_.value(); }

    /// Returns the numbers with which that play began, before any was played or skipped.
    Numbers numbers_of_play() const { return numbers_; }

    /// Has the player who is to roll hand these numbers to the other, in place of a roll and its play.
    void pass(Numbers numbers) { begin_play(1 - roller(), numbers, true); }

    /// These turn moves from this state into the play that they leave, and back. That play refers to this state.
    Play play_after(const Moves& moves) const;
    Moves moves_to(const StepList& steps) const;

    std::unique_ptr<dicelab::State> copy() const override { return std::make_unique<State>(*this); }
    int players() const override { return 2; }
    Next next() const override { return play_ ? Next::choice : game_over(position_) ? Next::nothing : Next::roll; }
    int seat() const override { return play_ && play_->passed() ? 1 - roller() : roller(); }
    int turn() const override { return occasion_.first_turn + static_cast<int>(turns_); }
    bool begins_turn() const override { return next() == Next::roll; }
    std::size_t move_count() const override;
    Move move(std::size_t place) const override;
    void apply(std::size_t place) override;
    bool is_in_play() const override { return play_ && play_->steps().size() > 0; }
    bool has_choice() const override;
    bool is_stuck() const override { return play().over(); }
    Outcome outcome() const override { return outcome_of(position_, turns_); }
    MatchScore match() const override;
    std::string key() const override;

    std::vector<Observed> observed() const override;
    std::size_t most_choices() const override { return std::size_t{2} * rules_->checkers; }
    void observe(int viewer, std::span<float> numbers) const override;

    std::string text() const override;
    std::string position() const override;
    std::optional<int> turn_of_position() const override;
    std::string roll_text() const override;
    std::vector<Circumstance> circumstances() const override;
    DecisionKind decision_kind() const override;
    Moves read_play(std::string_view typed) const override;
    std::string write_play(const Moves& moves) const override;
    std::string show_play(const Moves& moves) const override;
    std::string_view notation() const override;
    std::string name_of_seat(int seat) const override { return seat == 0 ? "X" : "O"; }
    std::string picture(int viewer) const override;
    std::string describe_roll() const override;
    std::string describe_choices() const override;
    Replay begin_replay() const override;
    void add_turn(Replay& replay, const Moves& moves) const override;

  private:
    int roller() const { return static_cast<int>((starter_ + turns_) % 2); }
    bool is_passed() const { return play_ && play_->passed(); }
    Position board_from(int viewer) const;
    StepList steps_of(const Moves& moves) const;
    void begin_play(int mover, Numbers numbers, bool passed);

    const Rules* rules_;
    Position position_;  // This is by seat, and from before the play in progress.
    int starter_;
    Occasion occasion_;
    std::uint32_t turns_ = 0;
    Roll roll_;
    Numbers numbers_;           // The play in progress began with these.
    std::optional<Play> play_;  // It refers to the other side in `position_`.
};

}  // namespace dicelab::gioul
