#include "sim/rule_values.h"

#include <algorithm>

#include "base/errors.h"
#include "base/text.h"

namespace dicelab {
namespace {

RuleValue parse_value(const RuleSpec& spec, std::string_view text) {
    if (spec.choices.empty()) {
        const int number = parse_whole("the rule " + spec.name, text, spec.least, spec.most);
        return {spec.name, std::to_string(number), number, true};
    }
    const std::size_t choice = require_name(fmt::format("value of the rule {}:", spec.name), text, spec.choices);
    return {spec.name, spec.choices[choice], static_cast<int>(choice), false};
}

}  // namespace

std::string RuleSpec::accepted() const {
    return choices.empty() ? fmt::format("{} to {}", least, most) : join(choices, ", ");
}

RuleValues::RuleValues(std::span<const RuleSpec> specs, std::span<const std::string> assignments) {
    std::vector<std::string> names;
    for (const auto& spec : specs) {
        names.push_back(spec.name);
        values_.push_back(parse_value(spec, spec.default_value));
    }
    std::vector<bool> given(specs.size());
    for (const auto& text : assignments) {
        const bool several = std::count(text.begin(), text.end(), '=') > 1;
        for (const auto assignment : several ? words(text) : std::vector<std::string_view>{text}) {
            const auto sides = split(assignment, "=");
            if (sides.size() != 2) {
                throw InputError("a rule is written NAME=VALUE, not {}. The rules are {}", quote(assignment),
                                 join(names, ", "));
            }
            const std::size_t rule = require_name("rule", sides[0], names);
            RuleValue value = parse_value(specs[rule], sides[1]);
            if (given[rule] && value.value != values_[rule].value) {
                throw InputError("the rule {} is given as both {} and {}; give it once", value.name, values_[rule].text,
                                 value.text);
            }
            given[rule] = true;
            values_[rule] = std::move(value);
        }
    }
    std::vector<RuleValue> all = std::exchange(values_, {});
    for (std::size_t rule = 0; rule < all.size(); ++rule) {
        const bool is_silent = specs[rule].is_silent_at_default && all[rule].text == specs[rule].default_value;
        (is_silent ? silent_ : values_).push_back(std::move(all[rule]));
    }
}

int RuleValues::operator[](std::string_view name) const {
    for (const auto* rules : {&values_, &silent_}) {
        for (const auto& rule : *rules) {
            if (rule.name == name) return rule.value;
        }
    }
    throw std::out_of_range(fmt::format("the game has no rule {}", name));
}

std::string RuleValues::text() const {
    std::vector<std::string> assignments;
    assignments.reserve(values_.size());
    for (const auto& rule : values_) assignments.push_back(rule.name + "=" + rule.text);
    return join(assignments, " ");
}

}  // namespace dicelab
