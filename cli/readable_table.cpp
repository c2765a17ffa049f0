#include "cli/readable_table.h"

#include <fmt/format.h>

#include "api/summary/wording.h"
#include "base/text.h"

namespace dicelab::cli {
namespace {

constexpr std::size_t kMostRowsShown = 50;

std::string text_of(const api::Column::Cell& cell) {
    const auto write = []<class Content>(const Content& content) -> std::string {
        if constexpr (std::is_same_v<Content, std::monostate>) {
            return "";
        } else {
            return printable(fmt::format("{}", content));
        }
    };
    return std::visit(write, cell);
}

}  // namespace

void ReadableTable::add(const api::Table& piece) {
    if (rows_.empty()) {
        rows_.emplace_back();
        for (const api::Column& column : piece.columns) rows_[0].push_back(column.name);
    }
    for (std::size_t row = 0; row < piece.rows() && rows_.size() <= kMostRowsShown; ++row) {
        rows_.emplace_back();
        for (const api::Column& column : piece.columns) rows_.back().push_back(text_of(column.cells[row]));
    }
    count_ += piece.rows();
}

std::string ReadableTable::text() const {
    if (count_ == 0) return "";
    std::vector<std::vector<std::string>> shown(rows_.size());
    for (std::size_t column = 0; column < rows_[0].size(); ++column) {
        const auto is_as_first = [&](const auto& row) { return row[column] == rows_[1][column]; };
        if (std::all_of(rows_.begin() + 1, rows_.end(), is_as_first) && (count_ > 1 || rows_[1][column].empty()))
            continue;
        for (std::size_t row = 0; row < rows_.size(); ++row) shown[row].push_back(rows_[row][column]);
    }
    return api::columns(shown) +
           (count_ > kMostRowsShown ? fmt::format("These are the first {} rows.\n", kMostRowsShown) : "");
}

}  // namespace dicelab::cli
