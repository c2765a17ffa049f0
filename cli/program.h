#pragma once

#include <span>
#include <string>

#include "cli/driver.h"

namespace dicelab::cli {

/// Runs the command that `words` name, reports any failure on standard error and returns the exit code.
int run_program(std::span<const std::string> words, Driver& driver);

/// From now on SIGINT and SIGTERM ask for a clean stop, and plugins can neither write into a result nor end the program
/// unnoticed. `run_program` calls this itself.
void prepare_process();

}  // namespace dicelab::cli
