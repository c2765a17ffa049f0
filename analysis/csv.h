// The rows of a result, and writing them as CSV as in RFC 4180, with LF line ends and a decimal point.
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

/// Never with a minus sign on zero.
std::string fixed(double value, int digits);

/// The cells of one row, each with the name of its column, so that header and rows cannot drift apart.
class Row {
  public:
    struct Cell {
        /// A label is the user's text, and a value is the user's text that may be a number.
        enum class Kind : std::uint8_t { text, label, value, flag, count, seed, real };

        std::string column;
        Kind kind = Kind::text;
        std::variant<std::monostate, std::string, Wide, double> content{};  ///< the first if it does not apply
        int digits = 0;  ///< the decimals of a real; negative for as many as it needs
    };

    /// The program's own text: a name, a position, dice.
    Row& add(std::string_view column, std::string_view text);

    /// The user's text, with a leading `'` if a spreadsheet would take it for a formula.
    Row& label(std::string_view column, std::string_view text);

    /// The user's value: a label unless it is a number.
    Row& value(std::string_view column, std::string_view text);

    Row& flag(std::string_view column, std::optional<bool> is_set);
    Row& seed(std::optional<std::uint64_t> seed);
    /// A number that the user gave, written with as many digits as it needs.
    Row& setting(std::string_view column, std::optional<double> number) { return real(column, number, -1); }
    Row& count(std::string_view column, std::optional<Wide> number);
    Row& real(std::string_view column, std::optional<double> number, int digits = kEstimateDigits);

    /// With `_low` and `_high` beside it, rounded outwards so that the interval never shrinks to nothing.
    Row& estimate(std::string_view column, const std::optional<Estimate>& estimate);

    /// The same three columns for a value that has no error.
    Row& exact(std::string_view column, std::optional<double> number);

    /// All cells of another row.
    Row& add(const Row& more);

    /// Returns a row with the same columns, to which no value applies.
    Row emptied() const;

    const std::vector<Cell>& typed() const { return typed_; }

    /// As lines of CSV, without their ends.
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

/// Where the rows of one table go as they are made. A file stands for its CSV.
class RowSink {
  public:
    RowSink(OutputFile& file) : write_([csv = CsvWriter(file)](const Row& row) mutable { csv.write(row); }) {}
    explicit RowSink(std::function<void(const Row&)> write) : write_(std::move(write)) {}

    void write(const Row& row) const { write_(row); }

  private:
    std::function<void(const Row&)> write_;
};

}  // namespace dicelab
