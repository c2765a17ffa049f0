// These functions return what the build compiles in.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace dicelab::turn::embedded {

/// Returns the files of games/, by name without the ending.
const std::map<std::string, std::string_view>& game_files();

std::string_view prelude();

}  // namespace dicelab::turn::embedded
