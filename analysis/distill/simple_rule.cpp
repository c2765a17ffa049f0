#include "analysis/distill/simple_rule.h"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

#include "base/text.h"

namespace dicelab {
namespace {

/// Only the ratios of weights matter, so they are written as the smallest whole numbers.
std::vector<double> smallest_weights(std::span<const RuleLine> lines) {
    std::int64_t divisor = 0;
    for (const RuleLine& line : lines) divisor = std::gcd(divisor, std::llround(line.number));
    std::vector<double> weights;
    for (const RuleLine& line : lines)
        weights.push_back(line.number / static_cast<double>(std::max<std::int64_t>(divisor, 1)));
    return weights;
}

std::string text_of(const RuleFeature& feature, std::span<const RuleTerm> terms) {
    const std::string& term = terms[feature.term].text;
    if (feature.equals) return fmt::format("({} == {})", term, round_text(*feature.equals));
    const std::string factor = term.find(" + ") == std::string::npos ? term : "(" + term + ")";
    return feature.only_at_stop ? "stops * " + factor : factor;
}

std::string words_of(const RuleFeature& feature, double weight, std::span<const RuleTerm> terms) {
    const std::string& meaning = terms[feature.term].meaning;
    if (feature.equals) return fmt::format("{} if {} is {}", round_text(weight), meaning, round_text(*feature.equals));
    return fmt::format("{}{}{}", weight == 1 ? "" : round_text(weight) + " times ", meaning,
                       feature.only_at_stop ? ", if you stop" : "");
}

std::string words_of(const RuleCondition& condition, std::span<const RuleTerm> terms) {
    const RuleTerm& term = terms[condition.term];
    if (term.word) return term.word(condition.is_at_least, condition.bound);
    return fmt::format("{} is {} or {}", term.meaning, round_text(condition.bound),
                       condition.is_at_least ? "more" : "less");
}

std::string sum_of(std::span<const RuleLine> lines, std::span<const RuleTerm> terms) {
    const std::vector<double> weights = smallest_weights(lines);
    std::string sum;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const double size = std::abs(weights[i]);
        sum += i > 0 ? (weights[i] < 0 ? " - " : " + ") : weights[i] < 0 ? "-" : "";
        sum += (size == 1 ? "" : round_text(size) + " * ") + text_of(lines[i].feature, terms);
    }
    return sum;
}

std::string choice_among(std::span<const RuleLine> lines, std::span<const RuleTerm> terms, const std::string& never) {
    std::string cases;
    for (const RuleLine& line : lines) {
        std::vector<std::string> conditions;
        for (const RuleCondition& condition : line.conditions) {
            conditions.push_back(fmt::format("{} {} {}", terms[condition.term].text,
                                             condition.is_at_least ? ">=" : "<=", round_text(condition.bound)));
        }
        const std::string number = line.number >= kNeverStop ? never : round_text(line.number);
        cases += conditions.empty() ? number : fmt::format("{} ? {} : ", join(conditions, " and "), number);
    }
    return lines.size() > 1 ? "(" + cases + ")" : cases;
}

}  // namespace

std::string round_text(double number) { return fmt::format("{:.12g}", number + 0.0); }

std::string SimpleRule::strategy(std::span<const RuleTerm> terms, const std::string& never) const {
    if (form == RuleForm::weights) return "maximize:" + sum_of(lines, terms);
    if (form == RuleForm::thresholds) return "stop-if:points >= " + choice_among(lines, terms, never);
    return fmt::format("maximize:{} + {}", kBaseOfPrices, choice_among(lines, terms, never));
}

std::vector<std::string> SimpleRule::in_words(std::span<const RuleTerm> terms) const {
    std::vector<std::string> text;
    if (form == RuleForm::weights) {
        text.emplace_back("Take the choice after which this sum is highest.");
        const std::vector<double> weights = smallest_weights(lines);
        for (std::size_t i = 0; i < lines.size(); ++i) {
            text.push_back(fmt::format("{} {}.", weights[i] < 0 ? "Subtract" : "Add",
                                       words_of(lines[i].feature, std::abs(weights[i]), terms)));
        }
        return text;
    }
    text.emplace_back(form == RuleForm::thresholds
                          ? "Go by the points of the turn."
                          : "Take the choice that is worth most. To stop is worth the points of the turn. To roll on "
                            "is worth those times the chance of no bust, plus a price.");
    if (lines.size() > 1) text[0] += " The first line that fits counts.";
    for (const RuleLine& line : lines) {
        std::vector<std::string> conditions;
        for (const RuleCondition& condition : line.conditions) conditions.push_back(words_of(condition, terms));
        const std::string action = form == RuleForm::prices    ? "the price is " + round_text(line.number)
                                   : line.number >= kNeverStop ? "roll on"
                                   : line.number <= 0          ? "stop"
                                                               : "stop at " + round_text(line.number);
        const std::string opening = !conditions.empty() ? "If " + join(conditions, " and ") + ","
                                    : lines.size() > 1  ? "Otherwise"
                                                        : "Always";
        text.push_back(fmt::format("{} {}.", opening, action));
    }
    return text;
}

}  // namespace dicelab
