#include "analysis/game_records/match_file.h"

#include <algorithm>
#include <utility>

#include "base/errors.h"
#include "base/text.h"

namespace dicelab {
namespace {

struct MatchLine {
    std::size_t number;
    std::string_view text;
};

/// Returns the lines that hold more than a note. A note begins with `;` or `#`.
std::vector<MatchLine> lines_without_notes(std::string_view text) {
    std::vector<MatchLine> lines;
    std::size_t number = 0;
    for (const std::string_view line : split(text, "\n")) {
        ++number;
        if (!line.empty() && line[0] != ';' && line[0] != '#') lines.push_back({number, line});
    }
    return lines;
}

bool is_game_heading(std::string_view line) {
    if (canonical_name(line.substr(0, 4)) != "game") return false;
    return to_whole(trim(line.substr(4))).has_value();
}

/// Returns the two names in `Ann : 0   Ben : 2`, or nothing if the line has another form.
std::vector<std::string> names_in_score_line(std::string_view line) {
    const auto parts = split(line, ":");
    if (parts.size() != 3 || !to_whole(parts[2])) return {};
    const std::size_t gap = parts[1].find_first_of(kSpaces);
    if (gap == std::string_view::npos || !to_whole(parts[1].substr(0, gap))) return {};
    return {std::string(parts[0]), std::string(trim(parts[1].substr(gap)))};
}

/// Returns what follows the number of a row, such as `12)`, or nothing if the line has no number.
std::optional<std::string_view> after_row_number(std::string_view line) {
    const std::size_t end = line.find(')');
    if (end == std::string_view::npos || !to_whole(line.substr(0, end))) return std::nullopt;
    return line.substr(end + 1);
}

/// Programs differ in the width of a column, but none leaves more than a few spaces or one tab before the left one.
bool skips_left_column(std::string_view cells) {
    constexpr std::size_t kWidestMargin = 8;
    const std::string_view margin = cells.substr(0, cells.find_first_not_of(kSpaces));
    return margin.size() > kWidestMargin || std::ranges::count(margin, '\t') > 1;
}

/// Returns whether the word begins a cell about the doubling cube or the result, on which no play depends.
bool begins_remark(std::string_view word) {
    static const std::vector<std::string> kWords{"doubles", "takes",   "accepts", "drops", "passes", "rejects",
                                                 "beavers", "resigns", "wins",    "loses", "losses"};
    return find_name(word, kWords).has_value();
}

/// A cell is a roll or the word `passed`, each with its moves, or a remark. A ladder can overflow its column, so cells
/// are told apart by their first words and not by where they stand.
struct MatchCell {
    std::string roll;
    std::string moves{};
    bool is_remark = false;
};

std::vector<MatchCell> cells_of_row(std::string_view row) {
    const std::string spaced = replaced(std::string(row.substr(0, row.find('#'))), ":", ": ");
    std::vector<MatchCell> cells;
    for (const std::string_view word : words(spaced)) {
        const std::string_view label = word.substr(0, word.find(':'));
        if (begins_remark(word)) {
            cells.push_back({.roll = "", .is_remark = true});
        } else if (canonical_name(label) == "passed") {
            cells.push_back({"passed"});
        } else if (word.ends_with(':')) {
            // The colon may instead end a list of numbers, as in `passed 5 6 6:`.
            if (label.size() > 1 || cells.empty() || cells.back().roll != "passed") {
                cells.push_back({std::string(label)});
            } else {
                cells.back().moves.clear();
            }
        } else {
            if (cells.empty()) cells.push_back({"passed"});
            cells.back().moves.append(word).append(" ");
        }
    }
    return cells;
}

class MatchReader {
  public:
    explicit MatchReader(const std::string& name) : record_{name, {}} {}

    void read(const MatchLine& line) {
        const bool follows_heading = std::exchange(after_heading_, is_game_heading(line.text));
        if (follows_heading) {
            begin_game(line);
        } else if (const auto cells = after_row_number(line.text)) {
            if (record_.players.empty()) refuse(line, "this play comes before the first heading, such as 'Game 1'");
            read_row(line, *cells, skips_left_column(*cells) == left_is_first_seat_ ? "2" : "1");
        } else if (!after_heading_ && !record_.players.empty() && !is_between_games(line.text)) {
            read_row(line, line.text, "");
        }
    }

    GameRecordFile take() { return std::move(record_); }

  private:
    [[noreturn]] void refuse(const MatchLine& line, std::string_view cause) const {
        throw InputError("{}, line {}: {}", printable(record_.name), line.number, cause);
    }

    /// Returns whether the line is one such as `Ann wins 1 point` or `5 point match`.
    static bool is_between_games(std::string_view line) {
        return line.find_first_of(":/") == std::string_view::npos &&
               canonical_name(line).find(" point") != std::string::npos;
    }

    void begin_game(const MatchLine& line) {
        const std::vector<std::string> names = names_in_score_line(line.text);
        if (names.empty())
            refuse(line, "the players and their scores must follow a game's heading, as in Ann : 0  Ben : 0");
        if (record_.players.empty()) record_.players = names;
        if (!std::ranges::is_permutation(names, record_.players))
            refuse(line, fmt::format("the players of the first game are {}; give each match a file of its own",
                                     printable(join(record_.players, " and "))));
        left_is_first_seat_ = names == record_.players;
        is_new_game_ = true;
    }

    /// `player` is that of the row's first cell. The order of play says whose the others are.
    void read_row(const MatchLine& line, std::string_view row, std::string player) {
        for (const MatchCell& cell : cells_of_row(row)) {
            if (!cell.is_remark && record_.entries.size() <= kMostRecordedPlays) {
                record_.entries.push_back({.line = line.number,
                                           .player = player,
                                           .roll = cell.roll,
                                           .steps = cell.moves,
                                           .begins_game = std::exchange(is_new_game_, false)});
            }
            player.clear();
        }
    }

    GameRecordFile record_;
    bool after_heading_ = false;
    bool is_new_game_ = false;
    bool left_is_first_seat_ = true;
};

}  // namespace

bool is_match_file(std::string_view text) {
    const std::vector<MatchLine> lines = lines_without_notes(text);
    return std::ranges::adjacent_find(lines, [](const MatchLine& line, const MatchLine& next) {
               return is_game_heading(line.text) && !names_in_score_line(next.text).empty();
           }) != lines.end();
}

GameRecordFile read_match_file(const std::string& name, std::string_view text) {
    MatchReader reader(name);
    for (const MatchLine& line : lines_without_notes(text)) reader.read(line);
    return reader.take();
}

}  // namespace dicelab
