// A game that was played, as `replay` and `play` write it or a person types it.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "sim/matchup.h"

namespace dicelab {

inline constexpr std::size_t kLargestGameRecord = std::size_t{8} << 20;
inline constexpr std::size_t kMostRecordedPlays = 20'000;

/// A row of a table, which is a whole turn, or a line that a person typed.
struct RecordEntry {
    std::size_t line = 0;
    std::optional<std::string> typed{};  ///< without its number, if it had one
    // The cells of a table; none where it has no such column.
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

/// As if it had been written and read.
GameRecordFile record_of(const Replay& game, std::span<const std::string> labels);

}  // namespace dicelab
