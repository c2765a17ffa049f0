#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace dicelab::cli {

/// Shows `question`, whose last line is the prompt, and returns the next line of standard input, or nothing at its end.
/// At a terminal the line can be edited, and earlier lines can be recalled. It throws Interrupted if a signal comes
/// first.
std::optional<std::string> ask_for_line(std::string_view question);

}  // namespace dicelab::cli
