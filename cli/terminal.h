#pragma once

#include <span>
#include <string>
#include <string_view>

namespace dicelab::cli {

/// Writes a whole text to standard output.
void print(std::string_view text);

/// Writes to standard error, and ignores a failure to do so.
void tell(std::string_view text);

/// Writes the first few warnings, and says how many more there are.
void tell_warnings(std::span<const std::string> warnings);

}  // namespace dicelab::cli
