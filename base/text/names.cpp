// This file finds a name among the known ones, or else the nearest to it.
#include <algorithm>
#include <numeric>
#include <utility>

#include "base/errors.h"
#include "base/text.h"

namespace dicelab {
namespace {

constexpr std::size_t kLongestCompared = 160;

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
            diagonal = std::exchange(row[j], std::min({replaced, row[j] + 1, row[j - 1] + 1}));
        }
    }
    return row.back();
}

}  // namespace

std::string canonical_name(std::string_view name) {
    std::string result(trim(name));
    for (char& letter : result) {
        if (letter == '_') letter = '-';
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return result;
}

std::optional<std::size_t> find_name(std::string_view name, std::span<const std::string> known) {
    const std::string wanted = canonical_name(name);
    for (std::size_t i = 0; i < known.size(); ++i) {
        if (canonical_name(known[i]) == wanted) return i;
    }
    return std::nullopt;
}

std::string suggestion(std::string_view name, std::span<const std::string> known) {
    if (const std::string odd = describe_lookalike(name); !odd.empty()) return fmt::format(" It has {}.", odd);
    const std::string wanted = canonical_name(name.substr(0, kLongestCompared));
    std::size_t best = std::max<std::size_t>(2, wanted.size() / 2) + 1;
    std::string text;
    for (const auto& candidate : known) {
        const std::string other = canonical_name(candidate);
        const bool shortened = wanted.size() >= 3 && other.starts_with(wanted);
        const std::size_t distance = shortened ? 1 : edit_distance(wanted, other);
        if (distance >= best) continue;
        best = distance;
        text = fmt::format(" Did you mean '{}'?", candidate);
    }
    return text;
}

std::size_t require_name(std::string_view what, std::string_view name, std::span<const std::string> known) {
    if (const auto found = find_name(name, known)) return *found;
    throw InputError("unknown {} {}.{} Accepted: {}", what, quote(name), suggestion(name, known), join(known, ", "));
}

}  // namespace dicelab
