// This file implements `d`, `die` and `draw`, and their sums.
#pragma once

#include <set>

#include "strategies/turn/file/lua_values.h"

namespace dicelab::turn {

class LuaDice {
  public:
    /// Gives the file its functions.
    explicit LuaDice(lua_State* state);

    /// Returns nothing unless the value is dice.
    static std::optional<std::vector<Handful>> at(lua_State* state, int index);

    /// Returns the words that are on any die or in any bag so far.
    const std::set<std::string, std::less<>>& words() const { return words_; }

  private:
    static int plain_die(lua_State* state);
    static int any_die(lua_State* state);
    static int draw(lua_State* state);

    int push_dice(lua_State* state, Die die, int count);

    std::set<Die> dice_made_;
    std::size_t faces_ = 0;
    std::set<std::string, std::less<>> words_;
};

}  // namespace dicelab::turn
