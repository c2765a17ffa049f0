// A new case changes a decision only if its number lifts the best option that it fits above the best of the rest. So
// what it gains is a step function of its number, and of its bound. One pass over the table adds up those steps, and
// gives the gain of every pair of a bound and a number.
#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <utility>

#include "analysis/distill/rule_search.h"
#include "base/interrupt.h"
#include "base/parallel.h"

namespace dicelab {
namespace {

/// A case gets a second condition only if it then gains so many times as much.
constexpr double kWorthOfSecondCondition = 1.15;

/// So many of the best cases with one condition are tried with a second.
constexpr std::size_t kCasesRefined = 5;

/// A smaller gain in a game is rounding.
constexpr double kLeastGain = 1e-7;

/// Returns the values that all but a share `tail` at either end lie between.
std::pair<double, double> usual_range(std::vector<float> values, double tail) {
    std::ranges::sort(values);
    const auto skipped = static_cast<std::size_t>(tail * static_cast<double>(values.size()));
    return {values[skipped], values[values.size() - 1 - skipped]};
}

/// Returns the term's own values if they are few and whole, or else the multiples of a round step.
std::vector<double> round_bounds(const std::vector<float>& column) {
    constexpr std::size_t kMostBounds = 40;
    std::vector<double> values(column.begin(), column.end());
    std::ranges::sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
    if (values.size() < 2) return {};
    const bool are_whole = std::ranges::all_of(values, [](double value) { return value == std::round(value); });
    if (are_whole && values.size() <= kMostBounds) return values;
    const auto [least, most] = usual_range(column, 0.002);
    for (std::int64_t power = are_whole ? 100 : 1;; power *= 10) {
        for (const std::int64_t hundredths : {power, 5 * power}) {
            const double step = static_cast<double>(hundredths) / 100;
            if (most - least > kMostBounds * step) continue;
            values.clear();
            for (auto steps = std::llround(least / step); steps <= std::llround(most / step); ++steps)
                values.push_back(static_cast<double>(steps * hundredths) / 100);
            return values;
        }
    }
}

/// Returns 0 and the round numbers up to about `most`: to 30 by ones, to 100 by fives, to 300 by tens and so on.
std::vector<double> round_numbers(RuleForm form, double most, int unit) {
    std::vector<double> numbers{0};
    const auto add = [&](double number) {
        const double whole = form == RuleForm::prices ? number : std::ceil(number / unit) * unit;
        if (whole > numbers.back() && numbers.back() < most && whole >= most / 200) numbers.push_back(whole);
    };
    // Where a turn has only a few points, a price may be a fraction of one.
    for (int tenths = 1; tenths < 30 && form == RuleForm::prices && most < 30; ++tenths) add(tenths / 10.0);
    for (double power = 1; power <= most; power *= 10) {
        for (int digits = 1; digits < 100; digits += digits < 30 ? 1 : 5) add(digits * power);
    }
    if (form == RuleForm::thresholds) numbers.push_back(kNeverStop);
    return numbers;
}

class CaseSearch final : public RuleSearch {
  public:
    CaseSearch(RuleForm form, const DecisionTable& first, int unit) : form_(form) {
        numbers_ = round_numbers(form, std::max<double>(unit, 2 * usual_range(first.base, 0.02).second), unit);
        for (std::size_t term = 0; term < first.terms.size(); ++term) {
            std::vector<double> bounds = round_bounds(first.terms[term]);
            if (bounds.empty()) continue;
            scales_.push_back({term, true, bounds});
            std::ranges::reverse(bounds);
            scales_.push_back({term, false, bounds});
        }
    }

    void use(const DecisionTable& table) override {
        table_ = &table;
        for_each_index(0, scales_.size(), [&](std::size_t index) {
            Scale& scale = scales_[index];
            scale.met.clear();
            for (const float value : table.terms[scale.term]) {
                const auto holds = [&](double bound) {
                    return RuleCondition{0, scale.is_at_least, bound}.holds(value);
                };
                scale.met.push_back(static_cast<std::uint8_t>(std::ranges::partition_point(scale.bounds, holds) -
                                                              scale.bounds.begin()));
            }
        });
    }

    double loss(const SimpleRule& rule) const override { return loss_of_worths(*table_, worths_under(rule)); }

    std::vector<SimpleRule> longer(const SimpleRule& rule, std::size_t most) const override {
        if (rule.lines.empty()) return {with_best_last_number({form_, {{}}})};
        std::vector<SimpleRule> rules;
        for (const NewCase& found : best_cases(rule)) {
            if (rules.size() < most && found.gain > kLeastGain)
                rules.push_back(with_best_last_number(with(rule, found)));
        }
        return rules;
    }

    SimpleRule refitted(SimpleRule rule) const override {
        for (std::size_t place = 0; place + 1 < rule.lines.size(); ++place) {
            SimpleRule shorter = rule;
            shorter.lines.erase(shorter.lines.begin() + static_cast<std::ptrdiff_t>(place));
            const std::vector<NewCase> found = best_cases(shorter);
            if (!found.empty() && loss(with(shorter, found[0])) < loss(rule)) rule = with(shorter, found[0]);
        }
        return with_best_last_number(rule);
    }

    std::vector<SimpleRule> neighbours(const SimpleRule& rule) const override {
        std::vector<SimpleRule> rules;
        // A single threshold does best where few turns just reach the target, so it has several peaks.
        if (rule.lines.size() == 1) {
            for (const double number : numbers_) rules.push_back({form_, {{number}}});
            const auto distance = [&](const SimpleRule& other) {
                return std::abs(other.lines[0].number - rule.lines[0].number);
            };
            std::ranges::stable_sort(rules, {}, distance);
            return rules;
        }
        const auto add_beside = [&](const std::vector<double>& all, auto number_in) {
            SimpleRule other = rule;
            const auto at = std::ranges::find(all, number_in(other)) - all.begin();
            for (const std::ptrdiff_t next : {at - 1, at + 1}) {
                if (next < 0 || next >= std::ssize(all)) continue;
                number_in(other) = all[next];
                rules.push_back(other);
            }
        };
        for (std::size_t line = 0; line < rule.lines.size(); ++line) {
            add_beside(numbers_, [&](SimpleRule& some) -> double& { return some.lines[line].number; });
            for (std::size_t i = 0; i < rule.lines[line].conditions.size(); ++i) {
                add_beside(std::ranges::find(scales_, rule.lines[line].conditions[i].term, &Scale::term)->bounds,
                           [&](SimpleRule& some) -> double& { return some.lines[line].conditions[i].bound; });
            }
        }
        return rules;
    }

  private:
    /// A scale holds the conditions on one term in one direction, from the loosest to the strictest.
    struct Scale {
        std::size_t term;
        bool is_at_least;
        std::vector<double> bounds;
        std::vector<std::uint8_t> met{};  ///< Each option meets so many of the conditions.
    };

    struct NewCase {
        double gain = 0;
        std::size_t place = 0;
        RuleLine line{};
    };

    /// With the new case, a decision loses `below` more than now, or `above` more from this place among the numbers on.
    struct Change {
        float below = 0;
        float above = 0;
        std::size_t from = 0;
    };

    /// A gap is a place among a rule's cases, with the decisions that a new case there can change.
    struct Gap {
        struct Reached {
            std::uint32_t decision;
            std::uint32_t first_open;
            float loss;
            bool has_several;
            Change change;  ///< This is what happens if the case fits all open options.
        };

        std::vector<float> worths;
        std::vector<std::uint8_t> is_open;  ///< The option goes on, and fits no earlier case.
        std::vector<Reached> reached{};
    };

    bool fits(std::span<const RuleCondition> conditions, std::size_t option) const {
        return std::ranges::all_of(conditions, [&](const RuleCondition& condition) {
            return condition.holds(table_->terms[condition.term][option]);
        });
    }

    std::size_t case_of(const SimpleRule& rule, std::size_t option) const {
        std::size_t place = 0;
        while (!fits(rule.lines[place].conditions, option)) ++place;
        return place;
    }

    std::vector<float> worths_under(const SimpleRule& rule) const {
        std::vector<float> worths = table_->base;
        for (std::size_t option = 0; option < worths.size(); ++option) {
            if (table_->goes_on[option] != 0)
                worths[option] += static_cast<float>(rule.lines[case_of(rule, option)].number);
        }
        return worths;
    }

    /// `is_fitted` says whether the new case fits an option. It must fit one.
    template <class IsFitted>
    Change change_of(const Gap& gap, const Gap::Reached& reached, IsFitted is_fitted) const {
        const DecisionTable& table = *table_;
        std::optional<std::uint32_t> fitted;
        std::optional<std::uint32_t> other;
        for (std::uint32_t option = table.begin_of(reached.decision); option < table.ends[reached.decision]; ++option) {
            if (gap.is_open[option] != 0 && is_fitted(option)) {
                if (!fitted || table.base[option] > table.base[*fitted]) fitted = option;
            } else if (!other || gap.worths[option] > gap.worths[*other]) {
                other = option;
            }
        }
        const std::uint32_t lifted = fitted.value();
        const float times = table.times[reached.decision];
        const float above = times * (table.loss[lifted] - reached.loss);
        if (!other) return {above, above};
        const auto falls_short = [&, rival = *other](double number) {
            const float worth = table.base[lifted] + static_cast<float>(number);
            return worth < gap.worths[rival] || (worth == gap.worths[rival] && rival < lifted);
        };
        return {times * (table.loss[*other] - reached.loss), above,
                static_cast<std::size_t>(std::ranges::partition_point(numbers_, falls_short) - numbers_.begin())};
    }

    /// The new case will have the conditions `given`, and maybe one more.
    Gap gap_at(const SimpleRule& rule, std::size_t place, std::span<const RuleCondition> given) const {
        throw_if_interrupted();
        const DecisionTable& table = *table_;
        Gap gap{worths_under(rule), table.goes_on};
        for (std::uint32_t decision = 0; decision < table.decisions(); ++decision) {
            Gap::Reached reached{decision, 0, table.loss[chosen_option(table, decision, gap.worths)], false, {}};
            int open = 0;
            for (std::uint32_t option = table.ends[decision]; option-- > table.begin_of(decision);) {
                gap.is_open[option] =
                    gap.is_open[option] != 0 && fits(given, option) && case_of(rule, option) >= place ? 1 : 0;
                if (gap.is_open[option] != 0) reached.first_open = option;
                open += gap.is_open[option];
            }
            if (open == 0) continue;
            reached.has_several = open > 1;
            reached.change = change_of(gap, reached, [](std::uint32_t /*option*/) { return true; });
            gap.reached.push_back(reached);
        }
        return gap;
    }

    /// Returns the best case for the gap that has a condition of this scale.
    NewCase best_on(const Scale& scale, const Gap& gap) const {
        // A row is for the options that meet so many conditions. It is summed with those that meet more.
        const std::size_t width = numbers_.size() + 1;
        std::vector<double> steps((scale.bounds.size() + 1) * width);
        const auto add = [&](std::size_t met, const Change& change, double sign) {
            steps[met * width] += sign * change.below;
            steps[met * width + change.from] += sign * (change.above - change.below);
        };
        for (const Gap::Reached& reached : gap.reached) {
            std::uint64_t levels = std::uint64_t{1} << scale.met[reached.first_open];
            for (auto option = reached.first_open; reached.has_several && option < table_->ends[reached.decision];
                 ++option)
                levels |= std::uint64_t{gap.is_open[option]} << scale.met[option];
            std::size_t level = std::countr_zero(levels);
            add(level, reached.change, 1);
            while ((levels &= levels - 1) != 0) {
                const std::size_t next = std::countr_zero(levels);
                const Change change =
                    change_of(gap, reached, [&](std::uint32_t option) { return scale.met[option] >= next; });
                add(next, change, 1);
                add(std::exchange(level, next), change, -1);
            }
        }
        NewCase best;
        std::vector<double> column(width);
        for (std::size_t met = scale.bounds.size(); met > 0; --met) {
            double change = 0;
            for (std::size_t i = 0; i < numbers_.size(); ++i) {
                change += column[i] += steps[met * width + i];
                // Of numbers that no decision tells apart, "never" is easier to remember than the lowest.
                const double gain = -change / table_->games;
                if (gain > best.gain + (numbers_[i] == kNeverStop ? -1e-12 : 1e-12))
                    best = {gain, 0, {numbers_[i], {{scale.term, scale.is_at_least, scale.bounds[met - 1]}}}};
            }
        }
        return best;
    }

    /// Returns the best case of each scale that gains anything, the best first.
    std::vector<NewCase> cases_at(const SimpleRule& rule, std::size_t place,
                                  std::span<const RuleCondition> given) const {
        const Gap gap = gap_at(rule, place, given);
        std::vector<NewCase> cases(scales_.size());
        for_each_index(0, cases.size(), [&](std::size_t i) {
            cases[i] = best_on(scales_[i], gap);
            cases[i].place = place;
            cases[i].line.conditions.insert(cases[i].line.conditions.begin(), given.begin(), given.end());
        });
        std::erase_if(cases, [](const NewCase& found) { return found.gain <= 0; });
        std::ranges::stable_sort(cases, std::greater{}, &NewCase::gain);
        return cases;
    }

    NewCase with_second_condition(const SimpleRule& rule, const NewCase& single) const {
        NewCase best = single;
        // The second condition is chosen for the first, and then the first anew for the second.
        for (int turn = 0; turn < 2; ++turn) {
            const std::vector<NewCase> pairs = cases_at(rule, single.place, std::span(best.line.conditions).last(1));
            if (pairs.empty() || pairs[0].gain <= best.gain) break;
            best = pairs[0];
        }
        best.gain /= kWorthOfSecondCondition;
        if (best.gain <= single.gain) return single;
        const std::vector<RuleCondition>& both = best.line.conditions;
        return both[0].term == both[1].term && both[0].is_at_least == both[1].is_at_least ? single : best;
    }

    std::vector<NewCase> best_cases(const SimpleRule& rule) const {
        std::vector<NewCase> cases;
        for (std::size_t place = 0; place < rule.lines.size(); ++place) {
            for (NewCase& found : cases_at(rule, place, {})) cases.push_back(std::move(found));
        }
        std::ranges::stable_sort(cases, std::greater{}, &NewCase::gain);
        std::vector<NewCase> refined;
        std::vector<std::pair<std::size_t, bool>> scales;
        for (const NewCase& single : cases) {
            const std::pair scale(single.line.conditions[0].term, single.line.conditions[0].is_at_least);
            if (refined.size() == kCasesRefined || std::ranges::count(scales, scale) > 0) continue;
            scales.push_back(scale);
            refined.push_back(with_second_condition(rule, single));
        }
        std::ranges::stable_sort(refined, std::greater{}, &NewCase::gain);
        return refined;
    }

    static SimpleRule with(SimpleRule rule, const NewCase& found) {
        rule.lines.insert(rule.lines.begin() + static_cast<std::ptrdiff_t>(found.place), found.line);
        return rule;
    }

    SimpleRule with_best_last_number(SimpleRule rule) const {
        std::vector<double> steps(numbers_.size() + 1);
        for (const Gap::Reached& reached : gap_at(rule, rule.lines.size() - 1, {}).reached)
            steps[reached.change.from] += reached.change.above - reached.change.below;
        std::partial_sum(steps.begin(), steps.end(), steps.begin());
        rule.lines.back().number = numbers_[std::min_element(steps.begin(), steps.end() - 1) - steps.begin()];
        return rule;
    }

    RuleForm form_;
    std::vector<double> numbers_;
    std::vector<Scale> scales_;
    const DecisionTable* table_ = nullptr;
};

}  // namespace

std::unique_ptr<RuleSearch> make_case_search(RuleForm form, const DecisionTable& first, int unit) {
    return std::make_unique<CaseSearch>(form, first, unit);
}

}  // namespace dicelab
