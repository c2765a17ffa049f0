// A game record holds a game that was played, as `replay` and `play` write it or a person types it.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "sim/matchup.h"

namespace dicelab {

inline constexpr std::size_t kLargestGameRecord = std::size_t{8} << 20;
inline constexpr std::size_t kMostRecordedPlays = 20'000;

/// An entry is a row of a table, which is a whole turn, or a line that a person typed.
struct RecordEntry {
    std::size_t line = 0;
    std::optional<std::string> typed{};  ///< A typed line is kept without its number, if it had one.
    // These are the cells of a table's row. A cell is missing if the table has no such column.
    std::optional<std::string> player{}, strategy{}, roll{}, steps{}, received_steps{}, choices{}, banked{}, position{};
    bool begins_game = false;  ///< A match file says where a game begins, since the one before may have been given up.
};

struct GameRecordFile {
    std::string name;
    std::vector<RecordEntry> entries;
    std::vector<std::string> players{};  ///< These are the names that a match file gives to the seats.

    /// Calls `use` for each entry, and adds the file and the line to its InputError.
    void for_each(const std::function<void(const RecordEntry&)>& use) const;
};

/// Reads a backgammon program's match file, a table that has a header with `roll`, or else typed lines.
GameRecordFile read_game_record(const std::string& name, const std::string& bytes);

/// Returns the record that writing the games and reading them back would give.
GameRecordFile record_of(std::span<const Replay> games, std::span<const std::string> labels);

}  // namespace dicelab
