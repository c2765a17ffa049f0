#pragma once

#include <span>
#include <string>
#include <string_view>

namespace dicelab::cli {

/// Writes a whole text to standard output.
void print(std::string_view text);

/// Writes to standard error, which is no reason to fail.
void tell(std::string_view text);

/// The first few, and how many more there are.
void tell_warnings(std::span<const std::string> warnings);

}  // namespace dicelab::cli
