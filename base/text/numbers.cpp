// This file reads and writes numbers in the forms that people use.
#include <charconv>
#include <cmath>
#include <utility>

#include "base/errors.h"
#include "base/text.h"

namespace dicelab {
namespace {

/// Reads a count. It works on the digits, since a double would round counts above 2^53 and let 1.0000000001k through.
std::optional<std::uint64_t> to_count(std::string_view text) {
    constexpr std::string_view kSuffixes = "kmgt";
    constexpr std::uint64_t kLargestExponent = 30;
    std::string digits = canonical_name(text);
    if (text.find('-') != std::string_view::npos || digits.empty()) return std::nullopt;
    std::erase(digits, '-');
    std::uint64_t zeros = 0;
    if (const auto e = digits.find('e'); e != std::string::npos) {
        const auto exponent = to_whole(digits.substr(e + (digits[e + 1] == '+' ? 2 : 1)));
        if (!exponent || *exponent > kLargestExponent) return std::nullopt;
        zeros = *exponent;
        digits.resize(e);
    } else if (const auto suffix = digits.empty() ? std::string::npos : kSuffixes.find(digits.back());
               suffix != std::string::npos) {
        zeros = 3 * (suffix + 1);
        digits.pop_back();
    }
    if (const auto point = digits.find('.'); point != std::string::npos) {
        // A bare "1.000" is a thousand to half the world.
        if (zeros == 0) return std::nullopt;
        while (digits.back() == '0') digits.pop_back();
        const std::size_t decimals = digits.size() - point - 1;
        if (decimals > zeros) return std::nullopt;
        zeros -= decimals;
        digits.erase(point, 1);
    }
    return digits.empty() ? std::nullopt : to_whole(digits + std::string(zeros, '0'));
}

}  // namespace

std::string with_commas(std::uint64_t number) {
    std::string text = std::to_string(number);
    for (std::size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, ",");
    return text;
}

std::optional<std::uint64_t> to_whole(std::string_view text) {
    text = trim(text);
    std::uint64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
    return value;
}

std::optional<double> to_real(std::string_view text) {
    text = trim(text);
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || end != text.data() + text.size() || !std::isfinite(value)) return std::nullopt;
    return value;
}

int parse_whole(std::string_view what, std::string_view text, int least, int most) {
    const bool is_negative = trim(text).starts_with('-');
    const auto size = to_whole(is_negative ? trim(text).substr(1) : text);
    const double value = static_cast<double>(size.value_or(0)) * (is_negative ? -1 : 1);
    if (!size || value < least || value > most) {
        throw InputError("{} must be a whole number from {} to {}, not {}", what, least, most, quote(text));
    }
    return static_cast<int>(value);
}

std::uint64_t parse_count(std::string_view what, std::string_view text, std::uint64_t most) {
    const auto value = to_count(text);
    if (!value || *value == 0 || *value > most) {
        throw InputError("{} must be a whole number from 1 to {}, written like 2500000, 2.5M, 1e9 or 10k, not {}", what,
                         with_commas(most), quote(text));
    }
    return *value;
}

double parse_real(std::string_view what, std::string_view text, double above, double below) {
    const auto value = to_real(text);
    if (!value || *value <= above || *value >= below) {
        throw InputError("{} must be a number above {} and below {}, not {}", what, above, below, quote(text));
    }
    return *value;
}

}  // namespace dicelab
