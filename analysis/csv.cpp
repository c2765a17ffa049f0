#include "analysis/csv.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"

namespace dicelab {
namespace {

/// Searches for each mark in turn, since `find` tests many letters at once and `find_first_of` does not.
bool needs_quotes(std::string_view text) {
    const auto has = [&](char mark) { return text.find(mark) != std::string_view::npos; };
    return has(',') || has('"') || has('\r') || has('\n');
}

void append_cell(std::string& line, std::string_view text) {
    if (!needs_quotes(text)) {
        line += text;
        return;
    }
    line += '"';
    for (const char letter : text) line.append(letter == '"' ? 2 : 1, letter);
    line += '"';
}

bool looks_like_formula(std::string_view text) {
    const std::string_view bare = trim(text);
    return text.starts_with('\t') || text.starts_with('\r') || bare.find_first_of("=+-@") == 0;
}

void append_cell(std::string& line, const Row::Cell& cell) {
    using Kind = Row::Cell::Kind;
    if (const auto* text = std::get_if<std::string>(&cell.content)) {
        const bool is_users_text = cell.kind == Kind::label || (cell.kind == Kind::value && !to_real(*text));
        if (!is_users_text) return append_cell(line, *text);
        append_cell(line, (looks_like_formula(*text) ? "'" : "") + without_controls(*text));
    } else if (const auto* number = std::get_if<double>(&cell.content)) {
        line += cell.digits < 0 ? fmt::format("{}", *number) : fixed(*number, cell.digits);
    } else if (const auto* whole = std::get_if<Wide>(&cell.content)) {
        line += cell.kind == Kind::flag ? fmt::format("{}", *whole != 0) : fmt::format("{}", *whole);
    }
}

template <class Number>
Row::Cell number_cell(std::string_view column, Row::Cell::Kind kind, const std::optional<Number>& number) {
    Row::Cell cell{std::string(column), kind};
    if (number) cell.content = *number;
    return cell;
}

}  // namespace

std::string fixed(double value, int digits) {
    if (!std::isfinite(value)) throw std::logic_error("a result is not a finite number");
    std::string text = fmt::format("{:.{}f}", value, digits);
    if (text.front() == '-' && text.find_first_not_of("-0.") == std::string::npos) text.erase(0, 1);
    return text;
}

Row& Row::append(Cell cell) {
    constexpr std::size_t kUsualColumns = 8;
    if (typed_.empty()) typed_.reserve(kUsualColumns);
    typed_.push_back(std::move(cell));
    return *this;
}

Row& Row::add(std::string_view column, std::string_view text) {
    return append({std::string(column), Cell::Kind::text, std::string(text)});
}

Row Row::emptied() const {
    Row blank;
    for (Cell cell : typed_) {
        cell.content = std::holds_alternative<std::string>(cell.content) ? decltype(cell.content)(std::string())
                                                                         : std::monostate();
        blank.append(std::move(cell));
    }
    return blank;
}

Row& Row::add(const Row& more) {
    typed_.insert(typed_.end(), more.typed_.begin(), more.typed_.end());
    return *this;
}

Row& Row::label(std::string_view column, std::string_view text) {
    return append({std::string(column), Cell::Kind::label, std::string(text)});
}

Row& Row::value(std::string_view column, std::string_view text) {
    return append({std::string(column), Cell::Kind::value, std::string(text)});
}

Row& Row::flag(std::string_view column, std::optional<bool> is_set) {
    return append(number_cell<Wide>(column, Cell::Kind::flag, is_set));
}

Row& Row::seed(std::optional<std::uint64_t> seed) { return append(number_cell<Wide>("seed", Cell::Kind::seed, seed)); }

Row& Row::count(std::string_view column, std::optional<Wide> number) {
    return append(number_cell(column, Cell::Kind::count, number));
}

Row& Row::real(std::string_view column, std::optional<double> number, int digits) {
    append(number_cell(column, Cell::Kind::real, number)).typed_.back().digits = digits;
    return *this;
}

Row& Row::estimate(std::string_view column, const std::optional<Estimate>& estimate) {
    if (!estimate) return exact(column, std::nullopt);
    constexpr double kScale = 1e8;
    static_assert(kEstimateDigits == 8);
    const double low = std::floor(estimate->low * kScale);
    const double high = std::max(std::ceil(estimate->high * kScale), low + 1);
    const std::string name(column);
    return real(name, estimate->value).real(name + "_low", low / kScale).real(name + "_high", high / kScale);
}

Row& Row::exact(std::string_view column, std::optional<double> number) {
    const std::string name(column);
    return real(name, number, kExactDigits).real(name + "_low", std::nullopt).real(name + "_high", std::nullopt);
}

const std::string& Row::header() const {
    header_.clear();
    for (const Cell& cell : typed_) append_cell(header_.append(&cell == typed_.data() ? "" : ","), cell.column);
    return header_;
}

const std::string& Row::cells() const {
    constexpr std::size_t kUsualLength = 500;
    cells_.clear();
    cells_.reserve(kUsualLength);
    for (const Cell& cell : typed_) {
        if (&cell != typed_.data()) cells_ += ',';
        append_cell(cells_, cell);
    }
    return cells_;
}

void CsvWriter::write(const Row& row) {
    const std::vector<Row::Cell>& cells = row.typed();
    if (columns_.empty()) {
        for (const Row::Cell& cell : cells) columns_.push_back(cell.column);
        file_.write(row.header() + "\n");
    }
    const auto is_in = [](const Row::Cell& cell, const std::string& column) { return cell.column == column; };
    if (!std::equal(cells.begin(), cells.end(), columns_.begin(), columns_.end(), is_in))
        throw std::logic_error("the rows of a CSV have different columns");
    file_.write(row.cells());
    file_.write("\n");
}

}  // namespace dicelab
