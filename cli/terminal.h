#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace dicelab::cli {

/// Writes a whole text to standard output.
void print(std::string_view text);

/// The next line of standard input; none at its end. An Interrupted if a signal comes first.
std::optional<std::string> read_line();

/// Writes to standard error, which is no reason to fail.
void tell(std::string_view text);

/// The first few, and how many more there are.
void tell_warnings(std::span<const std::string> warnings);

}  // namespace dicelab::cli
