#include "analysis/game_records/game_record.h"

#include <algorithm>
#include <map>

#include "analysis/game_records/match_file.h"
#include "base/spreadsheet.h"
#include "base/supervision.h"
#include "base/text.h"
#include "base/text_file.h"

namespace dicelab {
namespace {

using Cell = std::optional<std::string> RecordEntry::*;

const std::map<std::string, Cell>& cells_by_column() {
    static const std::map<std::string, Cell> cells{
        {"player", &RecordEntry::player},   {"strategy", &RecordEntry::strategy},
        {"roll", &RecordEntry::roll},       {"steps", &RecordEntry::steps},
        {"play", &RecordEntry::steps},      {"received_steps", &RecordEntry::received_steps},
        {"choices", &RecordEntry::choices}, {"choice", &RecordEntry::choices},
        {"banked", &RecordEntry::banked},   {"position", &RecordEntry::position}};
    return cells;
}

/// Cuts off a note that begins with `#`. A lone `#` may head a column, and is kept.
std::string_view without_note(std::string_view line) {
    const std::size_t mark = line.find('#');
    return line.find_first_of(",;\t\"", mark) == mark + 1 ? line : line.substr(0, mark);
}

/// Reads the text as a table, or returns nothing if no line is a header. A typed line may hold the word `roll` too, but
/// no name of another column beside it.
std::optional<Sheet> as_table(const std::string& name, const std::string& text) {
    const auto without_notes_before = [&](std::size_t end) {
        std::vector<std::string> lines = strings_of(split(text, "\n"));
        for (std::size_t i = 0; i < std::min(end, lines.size()); ++i) lines[i].resize(without_note(lines[i]).size());
        return join(lines, "\n");
    };
    const std::string bare = without_notes_before(text.size());
    for (const char* other : {"steps", "play", "choices", "choice", "banked"}) {
        try {
            const std::vector<std::string> columns{"roll", other};
            return Sheet(name, without_notes_before(Sheet(name, bare, columns).header().line - 1), columns);
        } catch (const InputError&) {
            continue;
        }
    }
    return std::nullopt;
}

std::vector<RecordEntry> read_rows(const Sheet& sheet) {
    std::vector<std::pair<std::size_t, Cell>> found;
    std::vector<std::size_t> needed;
    for (const auto& [name, cell] : cells_by_column()) {
        const auto column = sheet.find_column(name);
        if (!column) continue;
        found.emplace_back(*column, cell);
        if (cell == &RecordEntry::roll || cell == &RecordEntry::steps || cell == &RecordEntry::choices)
            needed.push_back(*column);
    }
    std::vector<RecordEntry> entries;
    sheet.for_each_row(needed, [&](const SheetRow& row) {
        if (entries.size() > kMostRecordedPlays) return;
        RecordEntry& entry = entries.emplace_back(RecordEntry{row.line});
        for (const auto& [column, cell] : found) entry.*cell = row.cells[column];
    });
    return entries;
}

/// Strips a comment, the quotes and empty cells of a spreadsheet, and a number such as `12.` or `12)`.
std::string_view bare_line(std::string_view line) {
    constexpr std::string_view kFiller = " \t\",;";
    line = line.substr(0, line.find('#'));
    line.remove_prefix(std::min(line.size(), line.find_first_not_of(kFiller)));
    line = line.substr(0, line.find_last_not_of(kFiller) + 1);
    const std::size_t digits = line.find_first_not_of("0123456789");
    const bool is_numbered = digits > 0 && digits < line.size() && (line[digits] == '.' || line[digits] == ')');
    return is_numbered ? trim(line.substr(digits + 1)) : line;
}

std::vector<RecordEntry> read_lines(const std::string& text) {
    std::vector<RecordEntry> entries;
    std::size_t number = 0;
    for (const std::string_view line : split(text, "\n")) {
        ++number;
        if (const std::string_view bare = bare_line(line); !bare.empty() && entries.size() <= kMostRecordedPlays)
            entries.push_back({number, replaced(replaced(std::string(bare), "\u2013", "-"), "\"", " ")});
    }
    return entries;
}

GameRecordFile read_any_layout(const std::string& name, const std::string& text) {
    if (is_match_file(text)) return read_match_file(name, text);
    const std::optional<Sheet> table = as_table(name, text);
    return {name, table ? read_rows(*table) : read_lines(text)};
}

}  // namespace

void GameRecordFile::for_each(const std::function<void(const RecordEntry&)>& use) const {
    Phase phase("judging", static_cast<double>(entries.size()));
    for (const RecordEntry& entry : entries) {
        phase.at(static_cast<double>(&entry - entries.data()));
        try {
            use(entry);
        } catch (const InputError& error) {
            throw InputError("{}, line {}: {}", printable(name), entry.line, error.what()).about("record");
        }
    }
}

GameRecordFile read_game_record(const std::string& name, const std::string& bytes) {
    const std::string text = with_plain_spaces(decode_text(bytes, name));
    GameRecordFile record = read_any_layout(name, text);
    if (record.entries.empty()) throw InputError("{} holds no play", quote(name));
    if (record.entries.size() > kMostRecordedPlays)
        throw InputError("{} has more than {} plays, which is the limit", quote(name), with_commas(kMostRecordedPlays));
    return record;
}

GameRecordFile record_of(std::span<const Replay> games, std::span<const std::string> labels) {
    GameRecordFile record{"the game", {}};
    for (const Replay& game : games) {
        for (const ReplayTurn& turn : game.turns) {
            RecordEntry& entry = record.entries.emplace_back(RecordEntry{.line = record.entries.size() + 2,
                                                                         .player = std::to_string(turn.seat + 1),
                                                                         .strategy = labels[turn.seat],
                                                                         .roll = turn.roll});
            for (std::size_t i = 0; i < turn.detail.size(); ++i) {
                if (const auto cell = cells_by_column().find(game.detail_columns[i]); cell != cells_by_column().end())
                    entry.*cell->second = turn.detail[i];
            }
        }
    }
    return record;
}

}  // namespace dicelab
