// These functions read names and numbers as users type them. Nothing here depends on the locale.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace dicelab {

inline constexpr std::string_view kSpaces = " \t\r\n";

std::string_view trim(std::string_view text);

/// Returns the trimmed pieces between any of `separators`, empty ones included.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

/// Splits like `split`, but leaves out the empty pieces.
std::vector<std::string_view> words(std::string_view text, std::string_view separators = kSpaces);

std::string join(std::span<const std::string> pieces, std::string_view separator);

std::vector<std::string> strings_of(std::span<const std::string_view> pieces);

/// Returns the text with every `from` changed to `to`.
std::string replaced(std::string text, std::string_view from, std::string_view to);

bool is_utf8(std::string_view text);

/// Returns text that is safe to print on a terminal: control characters, changes of direction and bytes that are no
/// UTF-8 are escaped.
std::string printable(std::string_view text);

/// Escapes only the control characters that a terminal obeys, and keeps tabs and line ends, which a cell of CSV may
/// hold.
std::string without_controls(std::string_view text);

/// Formats a user's value for a message: printable, in quotes, and cut short if it is long.
std::string quote(std::string_view text);
/// Names the first character that looks like a space or a quote and is none, and says what to type. Returns an empty
/// text if there is no such character.
std::string describe_lookalike(std::string_view text);

/// Writes 1234567 as "1,234,567".
std::string with_commas(std::uint64_t number);

/// Returns the form in which names are compared: lower case, with `-` for `_`.
std::string canonical_name(std::string_view name);

std::optional<std::size_t> find_name(std::string_view name, std::span<const std::string> known);

/// Returns " Did you mean 'x'?" if one of `known` is near `name`, or else an empty text.
std::string suggestion(std::string_view name, std::span<const std::string> known);

/// Returns the place of `name` in `known`, or throws an InputError about an unknown `what` that suggests the nearest.
std::size_t require_name(std::string_view what, std::string_view name, std::span<const std::string> known);

/// Reads decimal digits and nothing else.
std::optional<std::uint64_t> to_whole(std::string_view text);

/// Reads a finite decimal number.
std::optional<double> to_real(std::string_view text);

int parse_whole(std::string_view what, std::string_view text, int least, int most);

/// Reads a count from 1 to `most`, written as 2500000, 2.5M, 1e9, 10k or 1_000.
std::uint64_t parse_count(std::string_view what, std::string_view text, std::uint64_t most);

/// Reads a number strictly between `above` and `below`.
double parse_real(std::string_view what, std::string_view text, double above, double below);

}  // namespace dicelab
