// This file implements `go_on`, `stop` and `bust`.
#pragma once

#include <boost/container/small_vector.hpp>

#include "sim/turn/graph.h"
#include "strategies/turn/file/lua_values.h"

namespace dicelab::turn {

inline constexpr std::size_t kMostRemembered = 32;

using Memory = boost::container::small_vector<int, 12>;

/// This is a choice as the file gives it.
struct Offered {
    Choice::Kind kind;
    int gain;
    int penalty;
    Memory memory;  ///< The turn remembers this after going on.
    std::string name;
};

class LuaChoices {
  public:
    /// Gives the file its functions.
    explicit LuaChoices(lua_State* state);

    /// Reads the list on top of the stack, for a turn that remembers `memory` under `names`.
    std::vector<Offered> read_list(lua_State* state, const Memory& memory, std::span<const std::string> names);

  private:
    template <Choice::Kind kKind>
    static int make(lua_State* state);

    int number_of_key(std::string_view key);
    Offered read(lua_State* state, const Memory& memory, std::span<const std::string> names);

    // A choice may be made before `opening` is set, so its keys are checked when it is offered.
    std::vector<std::string> keys_;
    std::vector<std::size_t> places_;  // Each key that has been offered has its place in the memory.
};

}  // namespace dicelab::turn
