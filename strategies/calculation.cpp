#include "strategies/calculation.h"

#include <algorithm>

#include "base/errors.h"
#include "base/text.h"
#include "strategies/arithmetic.h"

namespace dicelab {

/// Reads a translation by precedence climbing. Its brackets match, and values and operators alternate.
class Calculation::Parser {
  public:
    Parser(const Translation& translation, Calculation& calculation)
        : tokens_(words(translation.text, " ")), calculation_(calculation) {
        tokens_.emplace_back();
    }

    Slot whole() {
        const Slot result = conditional();
        end_with("");
        return result;
    }

  private:
    bool take(std::string_view token) {
        const bool is_next = tokens_[next_] == token;
        next_ += is_next ? 1 : 0;
        return is_next;
    }

    void end_with(std::string_view token) {
        if (!take(token)) throw InputError("a ':' has no '?' before it; write c ? a : b");
    }

    Slot add_slot(double constant = 0) {
        calculation_.constants_.push_back(constant);
        return static_cast<Slot>(calculation_.constants_.size() - 1);
    }

    /// The first operand stands in for those that are missing, so that the result rests on no other slot.
    Slot add(Operate operate, std::initializer_list<Slot> given, Slow slow = nullptr) {
        std::array<Slot, 3> operands{};
        operands.fill(*given.begin());
        std::ranges::copy(given, operands.begin());
        calculation_.operations_.push_back({operate, operands, add_slot(), slow});
        return calculation_.operations_.back().result;
    }

    Slot conditional() {
        const Slot condition = chain(1);
        if (!take(kConditionOperator)) return condition;
        next_ += 2;  // This skips the `0 ?` that always follows.
        const Slot if_true = conditional();
        if (!take(":")) throw InputError("a '?' has no ':' after it; write c ? a : b");
        return add(arithmetic::by_row<arithmetic::choice>, {condition, if_true, conditional()});
    }

    /// Reads values joined by operators that bind at least as tightly as `binding`.
    Slot chain(int binding) {
        using arithmetic::kOperators;
        for (Slot left = value();;) {
            const auto* found = std::ranges::find(kOperators, tokens_[next_], &arithmetic::Operator::symbol);
            if (found == kOperators.end() || found->binding < binding) return left;
            ++next_;
            left = add(found->operate, {left, chain(std::min(found->binding + 1, arithmetic::kPowerBinding))},
                       found->slow);
        }
    }

    Slot value() {
        if (take("-")) return add(arithmetic::by_row<arithmetic::minus>, {chain(arithmetic::kPowerBinding)});
        if (take("!")) return add(arithmetic::by_row<arithmetic::negation>, {chain(arithmetic::kPowerBinding)});
        if (take("(")) {
            const Slot inside = conditional();
            end_with(")");
            return inside;
        }
        const std::string_view token = tokens_[next_++];
        if (token.ends_with('(')) return call(token.substr(0, token.size() - 1));
        if (!token.starts_with('v')) return add_slot(constant(token));
        auto& slot = calculation_.variable_slots_[static_cast<std::size_t>(constant(token.substr(1)))];
        if (!slot) slot = add_slot();
        return *slot;
    }

    static double constant(std::string_view token) { return to_real(token).value_or(0); }

    Slot call(std::string_view name) {
        const auto& function = *std::ranges::find(arithmetic::kFunctions, name, &arithmetic::Function::name);
        const Slot first = conditional();
        Slot result = add(function.operate, {first}, function.slow);
        while (take(",")) {
            if (!function.takes_several) throw InputError("{} takes one argument", name);
            result = add(function.operate, {result, conditional()});
        }
        end_with(")");
        return result;
    }

    std::vector<std::string_view> tokens_;  // The last one is empty.
    std::size_t next_ = 0;
    Calculation& calculation_;
};

Calculation::Calculation(const Translation& translation) : variable_slots_(translation.uses.size()) {
    result_ = Parser(translation, *this).whole();
}

double Calculation::value(std::span<const double> variables) const {
    double result = 0;
    values(variables, {&result, 1});
    return result;
}

void Calculation::values(std::span<const double> rows, std::span<double> results) const {
    thread_local std::vector<double> room;
    const std::size_t height = results.size();
    const std::size_t width = rows.size() / height;
    if (room.size() < constants_.size() * height) room.resize(constants_.size() * height);
    const auto column = [cells = room.data(), height](std::size_t slot) { return cells + slot * height; };
    for (std::size_t row = 0; row < height; ++row) {
        for (std::size_t slot = 0; slot < constants_.size(); ++slot) column(slot)[row] = constants_[slot];
    }
    for (std::size_t i = 0; i < width; ++i) {
        const auto slot = variable_slots_[i];
        for (std::size_t row = 0; slot && row < height; ++row) column(*slot)[row] = rows[row * width + i];
    }
    for (const Operation& operation : operations_) {
        const auto [a, b, c] = operation.operands;
        operation.operate({column(a), column(b), column(c)}, column(operation.result), height);
    }
    std::copy_n(column(result_), height, results.begin());
}

}  // namespace dicelab
