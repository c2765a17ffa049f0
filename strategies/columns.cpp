#include "strategies/columns.h"

#include <set>

namespace dicelab {

Calculation::Columns::Columns(const Calculation& calculation, std::size_t height, std::span<const int> highest)
    : calculation_(calculation), height_(height), tables_(calculation.operations_.size()) {
    cells_.reserve(calculation.constants_.size() * height);
    for (const double constant : calculation.constants_) cells_.insert(cells_.end(), height, constant);
    if (!highest.empty()) make_tables(highest);
}

void Calculation::Columns::make_tables(std::span<const int> highest) {
    constexpr double kMostResults = 1 << 19;                                      // All tables together may take 4 MB.
    std::vector<std::set<std::size_t>> rests_on(calculation_.constants_.size());  // Each slot lists its variables.
    for (std::size_t index = 0; index < highest.size(); ++index) {
        if (const auto slot = calculation_.variable_slots_[index]) rests_on[*slot] = {index};
    }
    double room = kMostResults;
    for (std::size_t i = 0; i < tables_.size(); ++i) {
        const Operation& operation = calculation_.operations_[i];
        std::set<std::size_t>& variables = rests_on[operation.result];
        for (const Slot operand : operation.operands)
            variables.insert(rests_on[operand].begin(), rests_on[operand].end());
        if (operation.slow == nullptr) continue;
        std::vector<KnownResults::Key> keys;
        keys.reserve(variables.size());
        for (const std::size_t index : variables) keys.push_back({variable(index), highest[index] + std::size_t{1}});
        const double size = KnownResults::size_for(keys);
        if (size > room) continue;
        room -= size;
        tables_[i].emplace(operation.slow, std::move(keys));
    }
}

std::span<const double> Calculation::Columns::results(std::size_t size) {
    for (std::size_t i = 0; i < tables_.size(); ++i) {
        const Operation& operation = calculation_.operations_[i];
        const auto [a, b, c] = operation.operands;
        std::optional<KnownResults>& table = tables_[i];
        table ? table->operate(column(a), column(b), column(operation.result), size)
              : operation.operate({column(a), column(b), column(c)}, column(operation.result), size);
    }
    return {column(calculation_.result_), size};
}

}  // namespace dicelab
