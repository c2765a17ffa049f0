// A layout says which numbers last from turn to turn in a game with a sheet or a board, and where each lies.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace dicelab::turn {

/// No number of a sheet or a board, other than a score, may be larger than this or smaller than its negative.
inline constexpr int kLargestLasting = 30'000;
inline constexpr int kMostLastingNumbers = 4096;

/// A field is a named number, or a named row of them.
struct Field {
    std::string name;
    int offset;
    int size = 1;
    bool is_row = false;
};

/// A part is a sheet or the board.
struct Part {
    std::vector<Field> fields;  ///< These are the file's own, sorted by name.
    std::vector<int> first_values;

    int size() const { return static_cast<int>(first_values.size()); }

    /// Returns the field of that name, or null.
    const Field* find(std::string_view name) const;
    std::vector<std::string> names() const;

    /// Returns the name of one of the file's own numbers, such as `track[4]`.
    std::string name_at(int offset) const;
};

/// The numbers of a position are the sheets in playing order, the mover's first, and then the board. A *slot* is a
/// place among them.
struct Layout {
    // Every sheet begins with these two numbers, and the board with this one.
    static constexpr int kScore = 0;
    static constexpr int kSeat = 1;
    static constexpr int kRound = 0;

    Part sheet{{}, {0, 0}};
    Part board{{}, {0}};
    std::vector<std::string> features;
    bool has_opening_function = false;
    bool has_picture = false;

    int board_at(int players) const { return players * sheet.size(); }
    int size(int players) const { return board_at(players) + board.size(); }

    /// Returns the numbers before the first turn. The scores are the file's first ones.
    std::vector<int> first_numbers(int players) const;

    /// Returns a slot's name as a move would write it, such as `others[1].track[4]`.
    std::string name_of(int slot, int players) const;

    /// Writes the numbers as `--from` reads them: `2 waiting=3 track[4]=1 / 1 | pot=5`, or only `2,1`.
    std::string write(std::span<const int> numbers, int players) const;

    /// Reads such a text. The seats and the round are those of the first turn. An InputError says what is wrong.
    std::vector<int> read(std::string_view text, int players) const;
};

/// Returns how many players the text of a position has.
int players_in_position(std::string_view text);

}  // namespace dicelab::turn
