#include "base/spreadsheet.h"

#include <algorithm>
#include <cmath>

#include "base/supervision.h"
#include "base/text.h"
#include "base/text_file.h"

namespace dicelab {
namespace {

constexpr std::size_t kMostTitleLines = 100;
constexpr std::size_t kMostColumns = 20'000;

std::string column_name(std::string_view cell) {
    std::string name = canonical_name(cell);
    std::replace(name.begin(), name.end(), ' ', '-');
    return name;
}

/// Splits text into rows as RFC 4180 does, but allows spaces around quotes.
struct Cursor {
    std::string_view text;
    char separator;
    std::size_t at = 0;
    std::size_t line = 1;
    bool open_quote = false;

    bool next(SheetRow& row) {
        if (at >= text.size()) return false;
        row.line = line;
        row.cells.clear();
        do {
            const std::string cell = read_cell();
            // A spreadsheet marks text with a leading apostrophe.
            const std::string_view bare = trim(cell);
            if (row.cells.size() < kMostColumns) row.cells.emplace_back(bare.substr(bare.starts_with('\'') ? 1 : 0));
        } while (at < text.size() && text[at++] == separator);
        ++line;
        return true;
    }

    bool is_at(char letter) const { return at < text.size() && text[at] == letter; }

    /// Reads from the quote at the cursor up to the next one, and returns the text between them.
    std::string_view read_quoted() {
        const std::size_t close = std::min(text.find('"', at + 1), text.size());
        const std::string_view part = text.substr(at + 1, close - at - 1);
        open_quote = close == text.size();
        line += std::count(part.begin(), part.end(), '\n');
        at = open_quote ? close : close + 1;
        return part;
    }

    std::string read_cell() {
        std::string cell;
        while (is_at(' ')) ++at;
        while (is_at('"')) {
            cell += read_quoted();
            const bool is_doubled = is_at('"');
            if (is_doubled) cell += '"';
        }
        while (at < text.size() && !is_at(separator) && !is_at('\n')) cell += text[at++];
        return cell;
    }
};

char other_mark(char mark) { return mark == '.' ? ',' : '.'; }

/// Returns whether a number looks like 1,500: one to three digits that do not begin with 0, and three more.
bool may_group_thousands(std::string_view before, std::string_view after) {
    before.remove_prefix(std::min(before.size(), before.find_first_not_of("+-")));
    return !before.empty() && before.size() <= 3 && before[0] != '0' && after.size() == 3 && to_whole(after);
}

/// Returns the decimal mark that a number shows, if it cannot be a mark between thousands: 0,5 does, 1,500 does not.
std::optional<char> evident_mark(std::string_view number) {
    const auto first = number.find_first_of(".,");
    const auto last = number.find_last_of(".,");
    if (first == std::string_view::npos) return std::nullopt;
    if (number[first] != number[last]) return number[last];
    // A mark that comes twice is between thousands.
    if (first != last) return other_mark(number[last]);
    if (may_group_thousands(number.substr(0, last), number.substr(last + 1))) return std::nullopt;
    return number[last];
}

std::size_t count_columns(const SheetRow& header, std::span<const std::string> wanted) {
    std::vector<std::string> names;
    names.reserve(header.cells.size());
    for (const std::string& cell : header.cells) names.push_back(column_name(cell));
    const auto is_there = [&](const std::string& column) { return find_name(column_name(column), names).has_value(); };
    return std::count_if(wanted.begin(), wanted.end(), is_there);
}

/// Returns whether the row is a comment. A cell such as #REF! is not, since it is a spreadsheet's error; and a first
/// column that is not needed may hold anything.
bool is_comment(const SheetRow& row, std::span<const std::size_t> columns) {
    const bool needs_first = std::find(columns.begin(), columns.end(), 0) != columns.end();
    return needs_first && (row.cells[0] == "#" || row.cells[0].starts_with("# "));
}

std::optional<double> read_number(std::string text, char mark) {
    const char group = other_mark(mark);
    const std::size_t whole_end = std::min(text.find(mark), text.size());
    for (auto at = text.find(group); at != std::string::npos; at = text.find(group, at + 1)) {
        if (at > whole_end || (whole_end - at) % 4 != 0) return std::nullopt;
    }
    std::erase(text, group);
    std::replace(text.begin(), text.end(), mark, '.');
    return to_real(text);
}

}  // namespace

Sheet::Sheet(std::string name, std::string bytes, std::span<const std::string> required)
    : name_(std::move(name)), text_(with_plain_spaces(decode_text(std::move(bytes), name_))) {
    std::size_t most_found = 0;
    std::size_t nearest_line = 1;
    for (const char separator : {',', ';', '\t', '|'}) {
        // Each line is tried by itself, so that a stray quote in a title cannot swallow the header.
        std::size_t start = 0;
        for (std::size_t line = 1; start < text_.size() && line <= kMostTitleLines; ++line) {
            Cursor cursor{text_, separator, start, line};
            cursor.next(header_);
            const std::size_t found = count_columns(header_, required);
            if (found == required.size() && header_.cells.size() >= 2) {
                separator_ = separator;
                body_ = cursor.at;
                body_line_ = cursor.line;
                return;
            }
            if (found > most_found) nearest_line = line;
            most_found = std::max(most_found, found);
            start = std::min(text_.find('\n', start), text_.size()) + 1;
        }
    }
    refuse(nearest_line, fmt::format("there is no header with the column{} {}; add or rename it",
                                     required.size() > 1 ? "s" : "", join(required, " and ")));
}

std::optional<std::size_t> Sheet::find_column(std::string_view name) const {
    std::optional<std::size_t> found;
    for (std::size_t i = 0; i < header_.cells.size(); ++i) {
        if (column_name(header_.cells[i]) != column_name(name)) continue;
        if (found) refuse(header_.line, fmt::format("the column {} is there twice; keep one", name));
        found = i;
    }
    return found;
}

void Sheet::for_each_row(std::span<const std::size_t> columns, const std::function<void(const SheetRow&)>& use) const {
    Cursor cursor{text_, separator_, body_, body_line_};
    Phase phase("reading " + printable(name_), text_.size());
    for (SheetRow row; cursor.next(row);) {
        phase.at(cursor.at);
        if (cursor.open_quote) refuse(row.line, "a quote is never closed");
        row.cells.resize(std::max(row.cells.size(), header_.cells.size() + 1));
        const auto all = [&](auto test) { return std::all_of(columns.begin(), columns.end(), test); };
        const bool is_empty = all([&](std::size_t i) { return row.cells[i].empty(); });
        const bool is_header = all([&](std::size_t i) { return row.cells[i] == header_.cells[i]; });
        if (is_empty || is_header || is_comment(row, columns)) continue;
        if (separator_ == ',') require_no_split_number(row);
        use(row);
    }
}

void Sheet::require_no_split_number(const SheetRow& row) const {
    for (std::size_t i = 1; i <= header_.cells.size(); ++i) {
        const bool is_unnamed = i == header_.cells.size() || header_.cells[i].empty();
        if (!is_unnamed || !to_whole(row.cells[i]) || !to_real(row.cells[i - 1])) continue;
        refuse(row.line, fmt::format("{},{} may be one number with a decimal comma or two cells; write a point, or "
                                     "name the extra column",
                                     row.cells[i - 1], row.cells[i]));
    }
}

const std::string& Sheet::cell(const SheetRow& row, std::size_t column) const {
    if (row.cells[column].empty()) refuse(row.line, fmt::format("the {} is missing", printable(header_.cells[column])));
    return row.cells[column];
}

std::size_t Sheet::choice(const SheetRow& row, std::size_t column, std::span<const std::string> names) const {
    const std::string& text = cell(row, column);
    if (const auto found = find_name(column_name(text), names)) return *found;
    refuse(row.line, fmt::format("unknown {} {}.{} Accepted: {}", column_name(header_.cells[column]), quote(text),
                                 suggestion(text, names), join(names, ", ")));
}

char Sheet::decimal_mark(const SheetRow& row, std::size_t column) const {
    const std::string& text = row.cells[column];
    const auto at = text.find_first_of(".,");
    if (at == std::string::npos) return '.';
    if (const auto mark = evident_mark(text)) return *mark;
    if (separator_ == ',' && text[at] == '.') return '.';
    std::optional<char> shown;
    Cursor cursor{text_, separator_, body_, body_line_};
    for (SheetRow other; !shown && cursor.next(other);) {
        if (column < other.cells.size()) shown = evident_mark(other.cells[column]);
    }
    if (shown) return *shown;
    if (text[at] == (separator_ == ';' ? ',' : '.')) return text[at];
    refuse(row.line,
           fmt::format("{} may have decimals or thousands; write it as {}0 or without the mark", quote(text), text));
}

double Sheet::number(const SheetRow& row, std::size_t column) const {
    const std::string& text = cell(row, column);
    if (const auto value = read_number(text, decimal_mark(row, column))) return *value;
    refuse(row.line, fmt::format("the {} {} is no number", printable(header_.cells[column]), quote(text)));
}

int Sheet::whole(const SheetRow& row, std::size_t column, int least, int most) const {
    const std::string& text = cell(row, column);
    // Only one reading of 1,005 is a whole number, and then no decimal mark need be found.
    const bool grouped = !evident_mark(text) && !text.ends_with("000");
    const auto value =
        grouped ? read_number(text, text.find('.') == std::string::npos ? '.' : ',') : number(row, column);
    if (value && *value == std::floor(*value) && *value >= least && *value <= most) return static_cast<int>(*value);
    refuse(row.line, fmt::format("the {} must be a whole number from {} to {}, not {}",
                                 printable(header_.cells[column]), least, most, quote(text)));
}

void Sheet::refuse(std::size_t line, const std::string& cause) const {
    throw InputError("{}, line {}: {}", printable(name_), line, cause);
}

}  // namespace dicelab
