// A placeholder is `{name}` in a user's text, and --vary gives its values as `NAME=VALUES`.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace dicelab {

struct Varied {
    std::string name;
    std::string values;  ///< The values are kept as they were typed.
};

/// Reads the assignments. Throws an InputError if one is malformed, if two have one name, or unless `texts` use exactly
/// these names.
std::vector<Varied> parse_varied(std::span<const std::string> assignments, std::span<const std::string> texts);

/// Returns the names in braces. Braces around anything else are ordinary text.
std::vector<std::string> placeholders(std::string_view text);

/// Returns `text` with each of `names` replaced by its value. Values are not searched for further names.
std::string fill(std::string_view text, std::span<const std::string> names, std::span<const std::string> values);

}  // namespace dicelab
