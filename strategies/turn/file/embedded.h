// What the build compiles in.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace dicelab::turn::embedded {

/// By name, without the ending: the files of games/.
const std::map<std::string, std::string_view>& game_files();

std::string_view prelude();

/// Changes with any source that a solution rests on.
std::string_view solver_revision();

}  // namespace dicelab::turn::embedded
