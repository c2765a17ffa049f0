// Reading a command line. This is the only part that knows CLI11.
#pragma once

#include <span>

#include "cli/command.h"

namespace dicelab::cli {

/// `words` follow the command's name. None if they ask for help.
std::optional<Arguments> parse_arguments(const Command& command, std::span<const std::string> words);

std::string command_help(const Command& command);

}  // namespace dicelab::cli
