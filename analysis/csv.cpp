#include "analysis/csv.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "sim/text.h"

namespace dicelab {
namespace {

void append_cell(std::string& line, std::string_view text) {
    if (std::none_of(text.begin(), text.end(), [](char c) { return c == ',' || c == '"' || c == '\r' || c == '\n'; })) {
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

}  // namespace

std::string fixed(double value, int digits) {
    if (!std::isfinite(value)) throw std::logic_error("a result is not a finite number");
    std::string text = fmt::format("{:.{}f}", value, digits);
    if (text.front() == '-' && text.find_first_not_of("-0.") == std::string::npos) text.erase(0, 1);
    return text;
}

Row& Row::add(std::string_view column, std::string_view text) {
    if (!header_.empty()) {
        header_ += ',';
        cells_ += ',';
    }
    append_cell(header_, column);
    append_cell(cells_, text);
    return *this;
}

Row& Row::label(std::string_view column, std::string_view text) {
    return looks_like_formula(text) ? add(column, "'" + std::string(text)) : add(column, text);
}

Row& Row::value(std::string_view column, std::string_view text) {
    return to_real(text) ? add(column, text) : label(column, text);
}

Row& Row::count(std::string_view column, std::optional<Wide> number) {
    return add(column, number ? fmt::format("{}", *number) : "");
}

Row& Row::real(std::string_view column, std::optional<double> number, int digits) {
    return add(column, number ? fixed(*number, digits) : "");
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
    return real(name, number, kExactDigits).add(name + "_low", "").add(name + "_high", "");
}

void CsvWriter::write(const Row& row) {
    if (header_.empty()) {
        header_ = row.header();
        file_.write(header_ + "\n");
    }
    if (row.header() != header_) throw std::logic_error("the rows of a CSV have different columns");
    file_.write(row.cells());
    file_.write("\n");
}

}  // namespace dicelab
