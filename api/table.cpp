#include <fmt/format.h>
#include <algorithm>
#include <limits>

#include "dicelab/dicelab.h"

namespace dicelab::api {

Value::Value(double number) : texts_{fmt::format("{}", number)} {}

double Column::number(std::size_t row) const {
    if (type == Type::text) throw std::invalid_argument(fmt::format("the column {} holds text", name));
    const auto as_number = []<class Content>(const Content& content) {
        if constexpr (std::is_arithmetic_v<Content>) return static_cast<double>(content);
        return std::numeric_limits<double>::quiet_NaN();
    };
    return std::visit(as_number, cells.at(row));
}

std::string Column::text(std::size_t row) const {
    if (type != Type::text) throw std::invalid_argument(fmt::format("the column {} holds no text", name));
    const auto* content = std::get_if<std::string>(&cells.at(row));
    return content != nullptr ? *content : "";
}

const Column& Table::operator[](std::string_view name) const {
    const auto found =
        std::find_if(columns.begin(), columns.end(), [&](const Column& column) { return column.name == name; });
    if (found == columns.end()) throw std::out_of_range(fmt::format("the table has no column {}", name));
    return *found;
}

}  // namespace dicelab::api
