// Writing CSV as in RFC 4180, with LF line ends and a decimal point.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/intervals.h"
#include "analysis/output_file.h"

namespace dicelab {

inline constexpr int kEstimateDigits = 8;
inline constexpr int kExactDigits = 12;

/// Never with a minus sign on zero.
std::string fixed(double value, int digits);

/// The cells of one row, each with the name of its column, so that header and rows cannot drift apart.
class Row {
  public:
    /// The program's own text: a name, a position, dice.
    Row& add(std::string_view column, std::string_view text);

    /// The user's text, with a leading `'` if a spreadsheet would take it for a formula.
    Row& label(std::string_view column, std::string_view text);

    /// The user's value: a label unless it is a number.
    Row& value(std::string_view column, std::string_view text);

    Row& count(std::string_view column, std::optional<Wide> number);
    Row& real(std::string_view column, std::optional<double> number, int digits = kEstimateDigits);

    /// With `_low` and `_high` beside it, rounded outwards so that the interval never shrinks to nothing.
    Row& estimate(std::string_view column, const std::optional<Estimate>& estimate);

    /// The same three columns for a value that has no error.
    Row& exact(std::string_view column, std::optional<double> number);

    const std::string& header() const { return header_; }
    const std::string& cells() const { return cells_; }

  private:
    std::string header_;
    std::string cells_;
};

/// Writes the header before the first row.
class CsvWriter {
  public:
    explicit CsvWriter(OutputFile& file) : file_(file) {}
    void write(const Row& row);

  private:
    OutputFile& file_;
    std::string header_;
};

}  // namespace dicelab
