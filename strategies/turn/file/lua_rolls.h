// This file presents a roll to a game file.
#pragma once

#include <map>

#include "strategies/turn/file/lua_values.h"

namespace dicelab::turn {

class LuaRolls {
  public:
    explicit LuaRolls(lua_State* state);

    /// Pushes a new list for each call, so that the file may change it.
    void push(lua_State* state, const Pool& pool, std::size_t roll) const;

    struct Asked {
        int line;
        std::size_t question;
    };

    /// Returns each word that `count` was given, with the line and the question at which it first was.
    const std::map<std::string, Asked, std::less<>>& asked_words() const { return asked_words_; }

    std::size_t question = 0;  ///< This is the caller's number for the question that is being asked.

  private:
    static int count(lua_State* state);
    static int subsets(lua_State* state);

    void mark_as_roll(lua_State* state) const;

    int metatable_;
    std::map<std::string, Asked, std::less<>> asked_words_;
};

}  // namespace dicelab::turn
