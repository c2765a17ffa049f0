#pragma once

#include <span>
#include <string>

#include "dicelab/dicelab.h"

namespace dicelab::cli {

/// Runs the command that `words` name, reports any failure on standard error and returns the exit code. Without a
/// `driver`, this process's threads play.
int run_program(std::span<const std::string> words, api::Driver* driver = nullptr);

}  // namespace dicelab::cli
