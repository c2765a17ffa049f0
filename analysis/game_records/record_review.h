// These types hold what a review finds in a game that was played, in the terms that all games share.
#pragma once

#include <string>
#include <vector>

#include "analysis/csv.h"
#include "analysis/game_records/dice_check.h"
#include "analysis/game_records/game_record.h"
#include "strategies/variant.h"

namespace dicelab {

/// A play that gives up this much win chance is a blunder.
inline constexpr double kBlunder = 0.05;

struct JudgedPlay {
    int game_number = 1;
    int turn = 1;
    int seat = 0;
    std::string roll{};  ///< It is empty for passed numbers.
    std::string choice{};
    std::string best{};
    double loss = 0;
    double luck = 0;  ///< The roll is worth this much more to its player than the mean of all rolls.
    double variance_of_luck = 0;
    bool had_choice = false;
    Row situation{};
    std::string shown_choice{};  ///< These two are written for a person.
    std::string shown_best{};
};

struct RecordReview {
    std::string_view choice_column = "choice";
    std::string_view unit{};           ///< Losses and luck are in this unit. It is empty for win chance.
    std::vector<std::string> names{};  ///< Each seat has a name, which is empty if the record gives none.
    bool is_exact = false;
    MatchScore match{};  ///< If the first game belongs to a match, losses and luck are in the chance of that.
    std::vector<JudgedPlay> plays{};
    DiceCheck dice{};

    /// Returns the seat that a record means by a number from 1, by X or O, or by a name. A new name is that of
    /// `expected`.
    int seat_of(const std::string& player, int expected);
};

/// Follows the games of a record and judges each roll and play. A family's reader tells it what they were.
class RecordJudge {
  public:
    RecordJudge(const Variant& variant, const Evaluator& evaluator);

    /// Returns the current state. Before the first game, that is the start with the first seat to roll.
    const State& state() const { return *state_; }

    /// Returns whether a game has begun and is not over.
    bool is_in_game() const { return game_number_ > 0 && state_->next() != State::Next::nothing; }

    /// Begins a game in which `player` rolls first. It may leave the game before unfinished.
    void begin_game(const std::string& player);

    void roll(std::size_t roll);
    void play(const Moves& play);

    RecordReview review;

  private:
    const Variant& variant_;
    const Evaluator& evaluator_;
    std::unique_ptr<State> state_;
    int game_number_ = 0;
    std::optional<Luck> luck_;  // This belongs to a roll that has not been played yet.
};

}  // namespace dicelab
