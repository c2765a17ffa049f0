#include "api/summary/wording.h"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include <utility>

#include "analysis/csv.h"
#include "base/text.h"

namespace dicelab::api {
namespace {

/// Returns the width in characters, not in bytes.
std::size_t width(std::string_view text) {
    return std::count_if(text.begin(), text.end(), [](char byte) { return (byte & 0xC0) != 0x80; });
}

std::string scaled_range(const Estimate& estimate, double scale, std::string_view unit) {
    const int digits = decimals_for(scale * estimate.reach());
    return fmt::format("{}{} ({} to {})", fixed(scale * estimate.value, digits), unit,
                       fixed(scale * estimate.low, digits), fixed(scale * estimate.high, digits));
}

}  // namespace

std::string columns(const std::vector<std::vector<std::string>>& rows) {
    std::vector<std::size_t> widths;
    for (const auto& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], width(row[i]));
    }
    std::string text;
    for (const auto& row : rows) {
        std::string line;
        for (std::size_t i = 0; i < row.size(); ++i)
            line += "  " + row[i] + std::string(widths[i] - width(row[i]), ' ');
        text += line.erase(line.find_last_not_of(' ') + 1) + "\n";
    }
    return text;
}

std::string describe_opponents(std::span<const std::string> labels) {
    if (labels.size() == 1) return labels[0];
    if (std::cmp_equal(std::ranges::count(labels, labels[0]), labels.size()))
        return fmt::format("{} of {}", labels.size(), labels[0]);
    return fmt::format("{} and {}", join(labels.first(labels.size() - 1), ", "), labels.back());
}

int decimals_for(double reach) {
    constexpr double kMostDecimals = 6;
    return static_cast<int>(std::clamp(std::ceil(-std::log10(reach / 3)), 1.0, kMostDecimals));
}

std::string percent_range(const Estimate& rate) { return scaled_range(rate, 100, "%"); }

std::string points_range(const Estimate& difference) { return scaled_range(difference, 100, " percentage points"); }

std::string range(const Estimate& mean) { return scaled_range(mean, 1, ""); }

std::string percent(double share) { return fmt::format("{:.10g}%", 100 * share); }

std::string rounded_count(double count) {
    const char* suffix = "";
    for (const char* larger : {"k", "M", "G", "T"}) {
        if (count < 999.5) break;
        count /= 1000;
        suffix = larger;
    }
    return fmt::format("{:.3g}{}", count, suffix);
}

std::string duration(double seconds) {
    constexpr int kMinute = 60;
    constexpr int kHour = 60 * kMinute;
    constexpr int kDay = 24 * kHour;
    if (seconds >= 2 * kDay) return fmt::format("{:.1f} days", seconds / kDay);
    const int whole = static_cast<int>(seconds);
    if (whole >= kHour) return fmt::format("{} h {:02} min", whole / kHour, whole % kHour / kMinute);
    if (whole >= kMinute) return fmt::format("{} min {:02} s", whole / kMinute, whole % kMinute);
    return fmt::format("{:.{}f} s", seconds, seconds < 0.1 ? 3 : seconds < 10 ? 2 : 0);
}

std::string describe_match(const MatchScore& match) {
    return fmt::format("{}-{} in a match to {}", match.points[0], match.points[1], match.to);
}

}  // namespace dicelab::api
