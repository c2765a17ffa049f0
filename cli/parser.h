// The parser reads a command line. It is the only part that knows CLI11.
#pragma once

#include <span>

#include "api/command.h"
#include "dicelab/dicelab.h"

namespace dicelab::cli {

/// Parses the `words` that follow the command's name. Returns nothing if they ask for help.
std::optional<api::Request> parse_request(const api::Command& command, std::span<const std::string> words);

std::string command_help(const api::Command& command);

}  // namespace dicelab::cli
