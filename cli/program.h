#pragma once

#include <span>
#include <string>

#include "api/executor.h"

namespace dicelab::cli {

/// Runs the command that `words` name, reports any failure on standard error and returns the exit code. Without an
/// `executor`, this process's threads play.
int run_program(std::span<const std::string> words, api::Executor* executor = nullptr);

}  // namespace dicelab::cli
