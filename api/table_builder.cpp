#include "api/table_builder.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/text.h"

namespace dicelab::api {
namespace {

using Type = Column::Type;

Type type_of(Row::Cell::Kind kind) {
    switch (kind) {
        case Row::Cell::Kind::flag: return Type::flag;
        case Row::Cell::Kind::count: return Type::integer;
        case Row::Cell::Kind::seed: return Type::seed;
        case Row::Cell::Kind::real: return Type::real;
        default: return Type::text;
    }
}

/// A real is rounded as in the CSV, since the digits beyond may differ between machines.
Column::Cell content_of(const Row::Cell& cell) {
    if (const auto* text = std::get_if<std::string>(&cell.content)) return *text;
    if (const auto* real = std::get_if<double>(&cell.content))
        return cell.digits < 0 ? *real : to_real(fixed(*real, cell.digits)).value();
    const auto* whole = std::get_if<Wide>(&cell.content);
    if (whole == nullptr) return {};
    if (cell.kind == Row::Cell::Kind::flag) return *whole != 0;
    if (cell.kind == Row::Cell::Kind::seed) return static_cast<std::uint64_t>(*whole);
    return static_cast<std::int64_t>(*whole);
}

void read_as_numbers_if_all_are(Column& column) {
    constexpr double kLargestExact = 0x1p53;
    std::vector<double> numbers;
    for (const Column::Cell& cell : column.cells) {
        const auto number = to_real(std::get<std::string>(cell));
        if (!number) return;
        numbers.push_back(*number);
    }
    const auto is_whole = [](double number) {
        return number == std::floor(number) && std::abs(number) < kLargestExact;
    };
    column.type = std::all_of(numbers.begin(), numbers.end(), is_whole) ? Type::integer : Type::real;
    for (std::size_t row = 0; row < numbers.size(); ++row) {
        column.cells[row] =
            column.type == Type::real ? Column::Cell(numbers[row]) : static_cast<std::int64_t>(numbers[row]);
    }
}

}  // namespace

void TableBuilder::add(const Row& row) {
    const std::vector<Row::Cell>& cells = row.typed();
    for (std::size_t i = table_.columns.size(); i < cells.size(); ++i) {
        table_.columns.push_back({cells[i].column, type_of(cells[i].kind)});
        if (cells[i].kind == Row::Cell::Kind::value) varied_columns_.push_back(i);
    }
    for (std::size_t i = 0; i < cells.size(); ++i) table_.columns[i].cells.push_back(content_of(cells[i]));
}

bool TableBuilder::has_piece() const {
    constexpr std::size_t kRowsInPiece = 4096;
    return table_.rows() >= kRowsInPiece && varied_columns_.empty();
}

Table TableBuilder::take() {
    for (const std::size_t column : varied_columns_) read_as_numbers_if_all_are(table_.columns[column]);
    varied_columns_.clear();
    return std::exchange(table_, {});
}

}  // namespace dicelab::api
