// These are the functions in C++ from which prelude.lua builds the library that a game file sees.
#pragma once

#include <lua.hpp>

namespace dicelab::turn {

/// Adds the functions to the table on top of the stack.
void add_library_functions(lua_State* state);

}  // namespace dicelab::turn
