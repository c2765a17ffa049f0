#pragma once

#include <span>
#include <string>

namespace dicelab::cli {

/// Runs the command that `words` name, reports any failure on standard error and returns the exit code.
int run_program(std::span<const std::string> words);

}  // namespace dicelab::cli
