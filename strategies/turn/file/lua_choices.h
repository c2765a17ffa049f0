// This file implements `go_on`, `stop`, `bust` and `finish`, and the moves that return them.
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
    std::vector<Face> kept{};
    std::int16_t finish = Choice::kNoFinish;

    // If the item is a move, only its name and these count.
    int item = 0;  ///< A move has its place in the file's list here. It is 0 for a plain choice.
    bool is_otherwise = false;
};

class LuaChoices {
  public:
    /// Gives the file its functions.
    explicit LuaChoices(lua_State* state);

    /// Reads the list on top of the stack, for a turn that remembers `memory` under `names`.
    std::vector<Offered> read_list(lua_State* state, const Memory& memory, std::span<const std::string> names);

    /// Reads what a move has returned, from the top of the stack. There is none if the move is not allowed.
    std::optional<Offered> read_answer(lua_State* state, const Memory& memory, std::span<const std::string> names);

    /// Pushes the function of the move at this place in the list on top of the stack.
    static void push_function_of_move(lua_State* state, int item);

  private:
    template <Choice::Kind kKind, bool kFinishes = false>
    static int make(lua_State* state);

    int number_of_key(std::string_view key);
    Offered read(lua_State* state, const Memory& memory, std::span<const std::string> names);

    // A choice may be made before `opening` is set, so its keys are checked when it is offered.
    std::vector<std::string> keys_;
    std::vector<std::size_t> places_;  // Each key that has been offered has its place in the memory.
};

}  // namespace dicelab::turn
