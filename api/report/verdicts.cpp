#include "api/report/verdicts.h"

#include <algorithm>
#include <cmath>

#include "api/summary/wording.h"
#include "base/text.h"

namespace dicelab::api {
namespace {

/// A scale has three classes. The second begins at `middle`, and the third at `high`.
struct ClassScale {
    double middle;
    double high;
    std::array<const char*, 3> names;

    /// An interval that reaches across the whole middle class says nothing.
    std::string classify(const Estimate& size) const {
        if (size.low < middle && size.high >= high) return "Too few games to tell";
        return names[size.value < middle ? 0 : size.value < high ? 1 : 2];
    }
};

/// The size is how many times as often the best seat wins as the worst.
constexpr ClassScale kFairness{1.15, 1.5, {"Nearly even", "Somewhat uneven", "Unfair"}};
constexpr ClassScale kDepth{0.03, 0.15, {"Little depth", "Some depth", "Deep"}};

/// The size is how often the sole leader at half-time loses, as a share of how often that would happen if the first
/// half meant nothing.
constexpr ClassScale kSuspense{0.3, 0.7, {"The early leader nearly always wins", "Comebacks happen", "It stays open"}};

constexpr const char* kPureLuck = "Pure luck";

std::string seat_name(std::size_t seat) { return seat == 0 ? "the starter" : fmt::format("seat {}", seat + 1); }

/// Returns what a player wins who is no better than the others. From a given position that is what the starter wins.
std::optional<Estimate> par_of(const ReportedVariant& variant) {
    const double even = 1.0 / variant.facts.players();
    if (variant.facts.from.empty()) return Estimate{even, even, even};
    const Estimate* starter = variant.measures.find("seat_win_rate");
    return starter != nullptr ? std::optional(*starter) : std::nullopt;
}

/// Adds a sentence about a measure, if the variant has it.
template <class Tell>
void tell_of(const ReportedVariant& variant, std::string_view measure, std::string& text, Tell tell) {
    if (const Estimate* found = variant.measures.find(measure)) text += (text.empty() ? "" : " ") + tell(*found);
}

std::string describe_head_starts(const ReportedVariant& variant) {
    std::vector<std::string> starts;
    const std::vector<Estimate> points = variant.measures.by_seat("head_start");
    for (std::size_t seat = 0; seat < points.size(); ++seat) {
        if (points[seat].value > 0) starts.push_back(fmt::format("{} on {:.0f}", seat_name(seat), points[seat].value));
    }
    if (starts.empty()) return "No head start was found that makes it more even.";
    std::string text = fmt::format("It is most even if you begin with {}.", describe_opponents(starts));
    tell_of(variant, "head_start_gap", text, [](const Estimate& gap) {
        return fmt::format("The seats are then {:.1f} percentage points apart.", 100 * gap.value);
    });
    return text;
}

Finding fairness(const ReportedVariant& variant) {
    Finding finding{"Is it fair?", verdict_on_fairness(variant).value_or(""), ""};
    if (const std::vector<Estimate> rates = variant.measures.by_seat("seat_win_rate"); !rates.empty()) {
        const auto [least, most] = std::ranges::minmax_element(rates, {}, &Estimate::value);
        finding.detail = gap_of(rates).low == 0
                             ? fmt::format("No seat stands out: the starter wins {}.", percent_range(rates[0]))
                             : fmt::format("The best seat is {}, which wins {}. The worst is {}, with {}.",
                                           seat_name(most - rates.begin()), percent_range(*most),
                                           seat_name(least - rates.begin()), percent_range(*least));
    }
    if (const Estimate* ties = variant.measures.find("tie_rate"); ties != nullptr && ties->value > 0)
        tell_of(variant, "tie_rate", finding.detail,
                [](const Estimate& rate) { return fmt::format("{:.1f}% of games end level.", 100 * rate.value); });
    tell_of(variant, "head_start", finding.detail,
            [&](const Estimate& /*first*/) { return describe_head_starts(variant); });
    return finding;
}

Finding length(const ReportedVariant& variant) {
    Finding finding{"How long does it last?", "", ""};
    tell_of(variant, "minutes_mean", finding.verdict,
            [](const Estimate& minutes) { return "A" + about_minutes(minutes.value).substr(1); });
    for (const auto& [measure, sentence] : {std::pair{"turns_mean", "A game takes {:.1f} turns on average."},
                                            {"turns_p50", "Half end by turn {:.0f}."},
                                            {"turns_p99", "All but 1 in 100 end by turn {:.0f}."},
                                            {"rolls_mean", "The dice are rolled {:.1f} times."}})
        tell_of(variant, measure, finding.detail,
                [text = sentence](const Estimate& size) { return fmt::format(fmt::runtime(text), size.value); });
    return finding;
}

Finding depth(const ReportedVariant& variant) {
    Finding finding{"Is there much to learn?", verdict_on_depth(variant).value_or(""), ""};
    tell_of(variant, "decisions", finding.detail,
            [](const Estimate& count) { return fmt::format("A game has {:.1f} decisions.", count.value); });
    if (const std::optional<Estimate> par = par_of(variant); par && finding.verdict != kPureLuck) {
        tell_of(variant, "skill", finding.detail, [&](const Estimate& rate) {
            return fmt::format("Against choices made by chance, these players win {}, where equals win {:.3g}%.",
                               percent_range(rate), 100 * par->value);
        });
    }
    if (!variant.simple_rule) return finding;
    const std::vector<std::string>& words = variant.simple_rule->words;
    tell_of(variant, "simple_rule_win_rate", finding.detail, [&](const Estimate& rate) {
        return fmt::format("Against the best players, the rule below wins {}. {}",
                           rate.high > rate.low ? percent_range(rate) : fmt::format("{:.1f}%", 100 * rate.value),
                           words[0]);
    });
    for (const std::string& line : std::span(words).subspan(1)) finding.list.push_back(printable(line));
    return finding;
}

Finding suspense(const ReportedVariant& variant) {
    Finding finding{"Does it stay exciting?", verdict_on_suspense(variant).value_or(""), ""};
    tell_of(variant, "comeback_rate", finding.detail, [](const Estimate& rate) {
        return fmt::format("{:.0f}% of winners were behind at half-time.", 100 * rate.value);
    });
    tell_of(variant, "lead_changes", finding.detail,
            [](const Estimate& count) { return fmt::format("The lead changes {:.1f} times a game.", count.value); });
    tell_of(variant, "bust_rate", finding.detail,
            [](const Estimate& rate) { return fmt::format("{:.0f}% of turns bank nothing.", 100 * rate.value); });
    return finding;
}

}  // namespace

std::optional<std::string> verdict_on_fairness(const ReportedVariant& variant) {
    const std::vector<Estimate> rates = variant.measures.by_seat("seat_win_rate");
    if (rates.empty()) return std::nullopt;
    const auto [least, most] = std::ranges::minmax(rates, {}, &Estimate::value);
    return kFairness.classify({most.value / least.value, most.low / least.high, most.high / least.low});
}

std::optional<Estimate> depth_of(const ReportedVariant& variant) {
    const Estimate* rate = variant.measures.find("simple_rule_win_rate");
    const std::optional<Estimate> par = par_of(variant);
    if (rate == nullptr || !par || par->low <= 0) return std::nullopt;
    return Estimate{1 - rate->value / par->value, 1 - rate->high / par->low, 1 - rate->low / par->high,
                    (rate->error + par->error) / par->value};
}

std::optional<std::string> verdict_on_depth(const ReportedVariant& variant) {
    if (const std::optional<Estimate> size = depth_of(variant)) return kDepth.classify(*size);
    const Estimate* decisions = variant.measures.find("decisions");
    return decisions != nullptr && decisions->value == 0 ? std::optional(kPureLuck) : std::nullopt;
}

std::optional<std::string> verdict_on_suspense(const ReportedVariant& variant) {
    constexpr double kLeastShareLed = 0.2;
    constexpr double kConfidenceOfClass = 0.95;
    const std::optional<Observations>& seen = variant.measures.seen;
    if (!seen || variant.measures.find("comeback_rate") == nullptr) return std::nullopt;
    // Where the scores are mostly level at half-time, they say nothing of who leads.
    const LeadersFate& fate = seen->leaders[kPartsOfGame / 2];
    const auto games = static_cast<double>(fate.games);
    if (games < kLeastShareLed * static_cast<double>(seen->games)) return std::nullopt;
    const double caught = 1 - static_cast<double>(fate.wins) / games;
    const Estimate rate = rate_estimate({games, caught, games * caught * (1 - caught)}, kConfidenceOfClass);
    const double most = 1 - 1.0 / variant.facts.players();
    return kSuspense.classify({rate.value / most, rate.low / most, rate.high / most});
}

std::string about_minutes(double minutes) {
    return minutes < 1.5 ? "about a minute" : fmt::format("about {:.0f} minutes", minutes);
}

std::vector<Finding> findings_on(const ReportedVariant& variant) {
    std::vector<Finding> all{fairness(variant), length(variant), depth(variant), suspense(variant)};
    if (variant.has_weak_player) all = {length(variant)};
    std::erase_if(all, [](const Finding& finding) { return finding.detail.empty() && finding.verdict.empty(); });
    return all;
}

}  // namespace dicelab::api
