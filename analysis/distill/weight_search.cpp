// Features are added one at a time. Each is first tried with a few weights, and the best few with every round one.
#include <algorithm>
#include <cmath>
#include <set>

#include "analysis/distill/rule_search.h"
#include "base/interrupt.h"
#include "base/parallel.h"

namespace dicelab {
namespace {

/// The first weight has this size, so that the others can be far smaller and still whole.
constexpr double kFirstWeight = 10'000;

/// A new feature may move the worths from this share of what the others do, up to as many times that.
constexpr double kWidestRatio = 30;

constexpr std::size_t kFeaturesRefined = 10;
constexpr std::size_t kMostValuesPriced = 10;

const std::vector<double>& round_weights() {
    static const auto weights = [] {
        std::vector<double> all;
        for (double power = 10; power <= 1e7; power *= 10) {
            for (const double digits : {10, 15, 20, 30, 50, 70}) all.push_back(digits * power / 10);
        }
        return all;
    }();
    return weights;
}

class WeightSearch final : public RuleSearch {
  public:
    explicit WeightSearch(const DecisionTable& first) : table_(&first) {
        const auto add = [&](const RuleFeature& feature) {
            if (spread_of(column_of(feature)) > 0) features_.push_back(feature);
        };
        for (std::size_t term = 0; term < first.terms.size(); ++term) add({term});
        const bool has_stops = spread_of({first.goes_on.begin(), first.goes_on.end()}) > 0;
        for (std::size_t term = 0; term < first.terms.size(); ++term) {
            const std::set<float> values(first.terms[term].begin(), first.terms[term].end());
            if (has_stops && values.size() > 1) add({term, true});
            if (values.size() <= 2 || values.size() > kMostValuesPriced) continue;
            for (const float value : values) {
                if (value == std::round(value)) add({term, false, value});
            }
        }
    }

    void use(const DecisionTable& table) override { table_ = &table; }

    double loss(const SimpleRule& rule) const override { return loss_of_worths(*table_, worths_under(rule)); }

    std::vector<SimpleRule> longer(const SimpleRule& rule, std::size_t most) const override {
        const std::vector<float> worths = worths_under(rule);
        const double spread = spread_of(worths);
        std::vector<Fit> fits;
        for (const RuleFeature& feature : features_) {
            if (std::ranges::count(rule.lines, feature, &RuleLine::feature) == 0)
                fits.push_back({{.feature = feature}});
        }
        for (const std::size_t stride : {4, 1}) {
            for_each_index(0, fits.size(),
                           [&](std::size_t i) { fits[i] = fit(fits[i].line.feature, worths, spread, stride); });
            std::ranges::stable_sort(fits, {}, &Fit::loss);
            fits.resize(std::min(fits.size(), stride > 1 ? std::max(kFeaturesRefined, most) : most));
        }
        std::vector<SimpleRule> rules;
        for (const Fit& found : fits) {
            // Taking the first choice may be better than any one feature, but it is no rule.
            if (found.line.number == 0 || (!rule.lines.empty() && found.loss >= loss_of_worths(*table_, worths)))
                continue;
            rules.push_back({RuleForm::weights, rule.lines});
            rules.back().lines.push_back(found.line);
        }
        return rules;
    }

    SimpleRule refitted(SimpleRule rule) const override {
        for (std::size_t place = 0, kept = 0; place < rule.lines.size(); ++place) {
            SimpleRule shorter = rule;
            shorter.lines.erase(shorter.lines.begin() + static_cast<std::ptrdiff_t>(kept));
            const std::vector<SimpleRule> found = longer(shorter, 1);
            if (!found.empty() && loss(found[0]) < loss(rule)) {
                rule = found[0];
            } else {
                ++kept;
            }
        }
        return rule;
    }

    std::vector<SimpleRule> neighbours(const SimpleRule& rule) const override {
        const std::vector<double>& all = round_weights();
        std::vector<SimpleRule> rules;
        for (std::size_t line = 0; line < rule.lines.size() && rule.lines.size() > 1; ++line) {
            const double weight = rule.lines[line].number;
            const auto at = std::ranges::find(all, std::abs(weight)) - all.begin();
            for (const std::ptrdiff_t next : {at - 2, at + 2, at - 1, at + 1}) {
                if (next >= 0 && next < std::ssize(all))
                    rules.emplace_back(rule).lines[line].number = std::copysign(all[next], weight);
            }
        }
        return rules;
    }

  private:
    struct Fit {
        RuleLine line;
        double loss = INFINITY;
    };

    std::vector<float> column_of(const RuleFeature& feature) const {
        std::vector<float> column = table_->terms[feature.term];
        for (std::size_t option = 0; option < column.size(); ++option) {
            if (feature.equals) column[option] = column[option] == *feature.equals ? 1 : 0;
            if (feature.only_at_stop && table_->goes_on[option] != 0) column[option] = 0;
        }
        return column;
    }

    /// Returns the mean distance from the lowest option to the highest, in the decisions in which they differ.
    double spread_of(const std::vector<float>& column) const {
        double total = 0;
        int count = 0;
        for (std::size_t decision = 0; decision < table_->decisions(); ++decision) {
            const auto [least, most] = std::minmax_element(column.begin() + table_->begin_of(decision),
                                                           column.begin() + table_->ends[decision]);
            total += *most - *least;
            count += *most > *least ? 1 : 0;
        }
        return total / std::max(count, 1);
    }

    std::vector<float> worths_under(const SimpleRule& rule) const {
        std::vector<float> worths(table_->loss.size());
        for (const RuleLine& line : rule.lines) {
            const std::vector<float> column = column_of(line.feature);
            for (std::size_t i = 0; i < worths.size(); ++i) worths[i] += static_cast<float>(line.number) * column[i];
        }
        return worths;
    }

    /// Tries every `stride`th round weight, with either sign, on top of `worths`, whose own spread is `spread`.
    Fit fit(const RuleFeature& feature, const std::vector<float>& worths, double spread, std::size_t stride) const {
        throw_if_interrupted();
        const std::vector<float> column = column_of(feature);
        const double equal_weight = spread / spread_of(column);
        std::vector<double> sizes = round_weights();
        std::erase_if(sizes, [&](double size) {
            return spread == 0 ? size != kFirstWeight
                               : size < equal_weight / kWidestRatio || size > equal_weight * kWidestRatio;
        });
        Fit best{{.feature = feature}};
        std::vector<float> sum(worths.size());
        for (std::size_t place = 0; place < sizes.size(); place += stride) {
            for (const double weight : {sizes[place], -sizes[place]}) {
                for (std::size_t i = 0; i < sum.size(); ++i)
                    sum[i] = worths[i] + static_cast<float>(weight) * column[i];
                if (const double lost = loss_of_worths(*table_, sum); lost < best.loss)
                    best = {{weight, {}, feature}, lost};
            }
        }
        return best;
    }

    std::vector<RuleFeature> features_;
    const DecisionTable* table_;
};

}  // namespace

std::unique_ptr<RuleSearch> make_weight_search(const DecisionTable& first) {
    return std::make_unique<WeightSearch>(first);
}

}  // namespace dicelab
