// This file cuts text up and puts it together.
#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include "base/text.h"

namespace dicelab {
namespace {

/// Boost's own `is_any_of` copies and sorts its letters at each call, and these functions run for each cell of a table.
auto is_one_of(std::string_view letters) {
    return [letters](char letter) { return std::find(letters.begin(), letters.end(), letter) != letters.end(); };
}

}  // namespace

std::string_view trim(std::string_view text) { return boost::trim_copy_if(text, is_one_of(kSpaces)); }

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> pieces;
    boost::split(pieces, text, is_one_of(separators));
    for (std::string_view& piece : pieces) piece = trim(piece);
    return pieces;
}

std::vector<std::string_view> words(std::string_view text, std::string_view separators) {
    auto pieces = split(text, separators);
    std::erase(pieces, std::string_view{});
    return pieces;
}

std::vector<std::string> strings_of(std::span<const std::string_view> pieces) { return {pieces.begin(), pieces.end()}; }

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    boost::replace_all(text, from, to);
    return text;
}

std::string join(std::span<const std::string> pieces, std::string_view separator) {
    return fmt::format("{}", fmt::join(pieces, separator));
}

}  // namespace dicelab
