#pragma once

#include "sim/turn/referee.h"
#include "sim/turn/standing.h"

namespace dicelab::turn {

/// This holds the numbers that last in a game in progress, and applies the common rules to the moves that change them.
/// It is empty in a game where only the score lasts.
class Sheets {
  public:
    Sheets() = default;

    /// The seats, the round and the scores among `numbers` are set from the standing.
    Sheets(const Layout& layout, std::vector<int> numbers, const Standing& standing);

    bool is_empty() const { return layout_ == nullptr; }
    const Layout& layout() const { return *layout_; }
    std::span<const int> numbers() const { return numbers_; }
    std::string text() const { return layout_->write(numbers_, players_); }

    /// Returns the numbers with the sheet of the player at `place` first.
    std::vector<int> seen_from(int place) const;

    /// Does what the constructor does, and keeps its memory.
    void assign(const Layout& layout, std::span<const int> numbers, const Standing& standing) {
        layout_ = &layout;
        players_ = standing.players;
        numbers_.assign(numbers.begin(), numbers.end());
        reads = 0;
        long_reads = 0;
        follow(standing);
    }
    /// Takes on the numbers of other sheets, but not their choices.
    void copy_numbers(const Sheets& other) {
        layout_ = other.layout_;
        players_ = other.players_;
        numbers_ = other.numbers_;
    }

    /// Returns the node at which the mover's turn opens.
    std::uint32_t opening(Referee& referee);

    /// Finds the choices of the offer with this number that are allowed here, with `points` in the turn. Each of them
    /// is plain, but keeps the place of the move that it came from.
    void find_choices(const Rules& rules, Referee& referee, std::uint32_t number, int points, Offer& choices);

    /// Returns what the choice at `place` among those changes.
    std::span<const SlotValue> changes_of(std::size_t place) const {
        return std::span(changes_).first(listed_[place].end).subspan(place == 0 ? 0 : listed_[place - 1].end);
    }

    /// Returns whether the common rules allow an answer or a plain choice, with `points` in the turn before it.
    static bool is_within(const Limits& limits, const Choice& choice, int points) {
        return choice.kind == Choice::Kind::bust || (points + choice.gain <= limits.most_points &&
                                                     (choice.goes_on() || points + choice.gain >= limits.least_bank));
    }

    /// Returns the score with which a stop wins at once and is taken without asking, or else 0.
    int winning_score(const Rules& rules, const Choice& choice, std::span<const SlotValue> writes, int points) const;

    /// Writes numbers, and gives the standing any score among them.
    void change(std::span<const SlotValue> writes, Standing& standing);

    /// Banks the result, and hands the turn on or ends the game.
    void end_turn(const Rules& rules, Standing& standing, TurnResult result, int finish);

    /// This gathers the `Reads` of every answer that has been used. A caller may clear it.
    std::uint8_t reads = 0;
    /// This sums their `numbers_read`.
    std::uint64_t long_reads = 0;

  private:
    void add_choice(const Choice& item, const Choice& choice, std::span<const SlotValue> writes, Offer& choices);
    void take_only_winning_stop(const Rules& rules, int points, Offer& choices);
    void follow(const Standing& standing);

    const Layout* layout_ = nullptr;
    int players_ = 0;
    std::vector<int> numbers_;

    // The changes of the choices lie one after the other, and each choice has the end of its own. Both lists only grow.
    struct Listed {
        std::uint32_t end;
        std::uint32_t hash;
    };
    std::vector<SlotValue> changes_;
    std::vector<Listed> listed_;
};

}  // namespace dicelab::turn
