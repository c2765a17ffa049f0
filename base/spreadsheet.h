// This is the one reader for tables that people edit in a spreadsheet.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace dicelab {

inline constexpr std::size_t kLargestSheet = std::size_t{128} << 20;

struct SheetRow {
    std::size_t line = 0;
    std::vector<std::string> cells;
};

/// Reads a table. Every fault is an InputError that gives the file, the line and the cause.
class Sheet {
  public:
    /// The header is the first row that has all of `required`, under any of the usual separators.
    Sheet(std::string name, std::string bytes, std::span<const std::string> required);

    /// Returns the place of a column, if the header has it. Letter case is ignored, and a space, `-` and `_` are alike.
    std::optional<std::size_t> find_column(std::string_view name) const;
    const SheetRow& header() const { return header_; }

    /// Calls `use` with each row. It skips rows that are empty in all of `columns`, comments and repeats of the header.
    void for_each_row(std::span<const std::size_t> columns, const std::function<void(const SheetRow&)>& use) const;

    /// Returns the place of the cell's text among `names`.
    std::size_t choice(const SheetRow& row, std::size_t column, std::span<const std::string> names) const;
    double number(const SheetRow& row, std::size_t column) const;
    int whole(const SheetRow& row, std::size_t column, int least, int most) const;

    [[noreturn]] void refuse(std::size_t line, const std::string& cause) const;

  private:
    const std::string& cell(const SheetRow& row, std::size_t column) const;
    void require_no_split_number(const SheetRow& row) const;
    char decimal_mark(const SheetRow& row, std::size_t column) const;

    std::string name_;
    std::string text_;
    char separator_ = ',';
    SheetRow header_;
    std::size_t body_ = 0;  // The rows after the header begin here.
    std::size_t body_line_ = 0;
};

}  // namespace dicelab
