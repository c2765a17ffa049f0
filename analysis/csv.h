// A result is made of rows, which are written as CSV as in RFC 4180, with LF line ends and a decimal point.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "analysis/intervals.h"
#include "base/output_file.h"

namespace dicelab {

inline constexpr int kEstimateDigits = 8;
inline constexpr int kExactDigits = 12;

/// Formats a number with this many decimals. Zero never gets a minus sign.
std::string fixed(double value, int digits);

/// A row holds cells, each with the name of its column, so that header and rows cannot drift apart.
class Row {
  public:
    struct Cell {
        /// A label is the user's text, and a value is the user's text that may be a number.
        enum class Kind : std::uint8_t { text, label, value, flag, count, seed, real };

        std::string column;
        Kind kind = Kind::text;
        std::variant<std::monostate, std::string, Wide, double> content{};  ///< It is `monostate` if no value applies.
        int digits = 0;  ///< A real gets this many decimals, or as many as it needs if this is negative.
    };

    /// Adds the program's own text, such as a name, a position or dice.
    Row& add(std::string_view column, std::string_view text);

    /// Adds the user's text, with a leading `'` if a spreadsheet would take it for a formula.
    Row& label(std::string_view column, std::string_view text);

    /// Adds the user's value, which is treated as a label unless it is a number.
    Row& value(std::string_view column, std::string_view text);

    Row& flag(std::string_view column, std::optional<bool> is_set);
    Row& seed(std::optional<std::uint64_t> seed);
    /// Adds a number that the user gave, written with as many digits as it needs.
    Row& setting(std::string_view column, std::optional<double> number) { return real(column, number, -1); }
    Row& count(std::string_view column, std::optional<Wide> number);
    Row& real(std::string_view column, std::optional<double> number, int digits = kEstimateDigits);

    /// Adds the value with `_low` and `_high` columns, which are rounded outwards so that the interval never shrinks to
    /// nothing.
    Row& estimate(std::string_view column, const std::optional<Estimate>& estimate);

    /// Adds the same three columns as `estimate`, for a value that has no error.
    Row& exact(std::string_view column, std::optional<double> number);

    /// Appends all cells of another row.
    Row& add(const Row& more);

    /// Returns a row with the same columns, to which no value applies.
    Row emptied() const;

    const std::vector<Cell>& typed() const { return typed_; }

    /// These two return lines of CSV, without the line ends.
    const std::string& header() const;
    const std::string& cells() const;

  private:
    Row& append(Cell cell);

    std::vector<Cell> typed_;
    mutable std::string header_;
    mutable std::string cells_;
};

/// Writes the header before the first row.
class CsvWriter {
  public:
    explicit CsvWriter(OutputFile& file) : file_(file) {}
    void write(const Row& row);

  private:
    OutputFile& file_;
    std::vector<std::string> columns_;
};

/// A sink takes the rows of one table as they are made. A sink that is made from a file writes CSV to it.
class RowSink {
  public:
    RowSink(OutputFile& file) : write_([csv = CsvWriter(file)](const Row& row) mutable { csv.write(row); }) {}
    explicit RowSink(std::function<void(const Row&)> write) : write_(std::move(write)) {}

    void write(const Row& row) const { write_(row); }

  private:
    std::function<void(const Row&)> write_;
};

}  // namespace dicelab
