#include "sim/turn/layout.h"

#include <algorithm>
#include <set>

#include "base/errors.h"
#include "base/text.h"
#include "sim/turn/rules.h"

namespace dicelab::turn {
namespace {

/// Returns ` NAME=VALUE` for each of the file's own numbers that does not have its first value.
std::string write_changed(const Part& part, std::span<const int> numbers) {
    std::string text;
    for (const Field& field : part.fields) {
        for (int offset = field.offset; offset < field.offset + field.size; ++offset) {
            if (numbers[offset] != part.first_values[offset])
                text += fmt::format(" {}={}", part.name_at(offset), numbers[offset]);
        }
    }
    return text;
}

int read_offset(const Part& part, std::string_view what, std::string_view name) {
    const std::size_t bracket = name.find('[');
    if (part.fields.empty())
        throw InputError("this game has no numbers on {}, so a position cannot set {}", what, quote(name));
    const Field& field =
        part.fields[require_name(fmt::format("name on {}", what), name.substr(0, bracket), part.names())];
    if (field.is_row != (bracket != std::string_view::npos && name.ends_with(']'))) {
        throw InputError("{} is {}, so a position sets it as in {}{}=1", field.name,
                         field.is_row ? "a row" : "one number", field.name, field.is_row ? "[1]" : "");
    }
    if (!field.is_row) return field.offset;
    const std::string_view place = name.substr(bracket + 1, name.size() - bracket - 2);
    return field.offset - 1 + parse_whole("a place in " + field.name, place, 1, field.size);
}

void read_assignments(const Part& part, std::string_view what, std::span<const std::string_view> assignments,
                      std::span<int> numbers) {
    std::set<int> given;
    for (const std::string_view assignment : assignments) {
        const auto sides = split(assignment, "=");
        if (sides.size() != 2)
            throw InputError(
                "{} in a position is not written NAME=VALUE, with no spaces; a sheet begins with its score",
                quote(assignment));
        const int offset = read_offset(part, what, sides[0]);
        if (!given.insert(offset).second)
            throw InputError("the position sets {} twice on {}", part.name_at(offset), what);
        numbers[offset] = parse_whole(part.name_at(offset), sides[1], -kLargestLasting, kLargestLasting);
    }
}

/// Sheets are separated by slashes. Those that are only scores may be separated by commas too.
std::vector<std::string_view> sheets_of(std::string_view text) {
    const std::string_view sheets = text.substr(0, text.find('|'));
    return split(sheets, sheets.find_first_of("/=") == std::string_view::npos ? "," : "/");
}

}  // namespace

const Field* Part::find(std::string_view name) const {
    const auto found =
        std::find_if(fields.begin(), fields.end(), [&](const Field& field) { return field.name == name; });
    return found == fields.end() ? nullptr : &*found;
}

std::vector<std::string> Part::names() const {
    std::vector<std::string> all;
    all.reserve(fields.size());
    for (const Field& field : fields) all.push_back(field.name);
    return all;
}

std::string Part::name_at(int offset) const {
    const Field& field =
        *std::find_if(fields.begin(), fields.end(), [&](const Field& one) { return offset < one.offset + one.size; });
    return field.is_row ? fmt::format("{}[{}]", field.name, offset - field.offset + 1) : field.name;
}

std::vector<int> Layout::first_numbers(int players) const {
    std::vector<int> numbers;
    for (int place = 0; place < players; ++place) {
        numbers.insert(numbers.end(), sheet.first_values.begin(), sheet.first_values.end());
        numbers[place * sheet.size() + kSeat] = place + 1;
    }
    numbers.insert(numbers.end(), board.first_values.begin(), board.first_values.end());
    numbers[board_at(players) + kRound] = 1;
    return numbers;
}

std::string Layout::name_of(int slot, int players) const {
    if (const int offset = slot - board_at(players); offset >= 0)
        return "board." + (offset == kRound ? "round" : board.name_at(offset));
    const int place = slot / sheet.size();
    const int offset = slot % sheet.size();
    return (place == 0 ? "me." : fmt::format("others[{}].", place)) + (offset == kScore  ? "score"
                                                                       : offset == kSeat ? "seat"
                                                                                         : sheet.name_at(offset));
}

std::string Layout::write(std::span<const int> numbers, int players) const {
    std::vector<std::string> sheets;
    bool has_only_scores = true;
    for (int place = 0; place < players; ++place) {
        const std::span<const int> own = numbers.subspan(place * sheet.size());
        const std::string changed = write_changed(sheet, own);
        has_only_scores &= changed.empty();
        sheets.push_back(std::to_string(own[kScore]) + changed);
    }
    const std::string shared = write_changed(board, numbers.subspan(board_at(players)));
    return join(sheets, has_only_scores && shared.empty() ? "," : " / ") + (shared.empty() ? "" : " |" + shared);
}

std::vector<int> Layout::read(std::string_view text, int players) const {
    const std::vector<std::string_view> sheets = sheets_of(text);
    if (std::cmp_not_equal(sheets.size(), players)) {
        throw InputError("the position {} has {} sheet{} for {} player{}; give one for each, separated by /",
                         quote(text), sheets.size(), sheets.size() == 1 ? "" : "s", players, players == 1 ? "" : "s");
    }
    std::vector<int> numbers = first_numbers(players);
    for (int place = 0; place < players; ++place) {
        const std::span<int> own = std::span(numbers).subspan(place * sheet.size());
        const std::vector<std::string_view> pieces = words(sheets[place], " \t,");
        const bool has_score = !pieces.empty() && pieces[0].find('=') == std::string_view::npos;
        if (has_score)
            own[kScore] = parse_whole("each score of the position " + quote(text), pieces[0], 0, kLargestAmount);
        read_assignments(sheet, "a sheet", std::span(pieces).subspan(has_score ? 1 : 0), own);
    }
    if (const std::size_t bar = text.find('|'); bar != std::string_view::npos)
        read_assignments(board, "the board", words(text.substr(bar + 1), " \t,"),
                         std::span(numbers).subspan(board_at(players)));
    return numbers;
}

int players_in_position(std::string_view text) { return static_cast<int>(sheets_of(text).size()); }

}  // namespace dicelab::turn
