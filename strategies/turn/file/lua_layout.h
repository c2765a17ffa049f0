// This file implements the calls by which a game file declares what lasts: `sheet`, `board`, `row`, `players`,
// `feature` and `show`.
#pragma once

#include <set>
#include "sim/outcome.h"
#include "sim/turn/layout.h"
#include "strategies/turn/file/lua_values.h"

namespace dicelab::turn {

class LuaLayout {
  public:
    /// Gives the file its functions.
    explicit LuaLayout(lua_State* state);

    /// Makes it an error to declare anything from now on.
    void close() { is_closed_ = true; }

    Layout layout;
    bool is_declared = false;  ///< The file has a sheet, a board, a feature or a picture.
    int least_players = 1;
    int most_players = kMostPlayers;

    // These are references in Lua's registry.
    std::vector<int> features;
    int picture = LUA_NOREF;

  private:
    static LuaLayout& declaring(lua_State* state, const char* call);
    static int declare_sheet(lua_State* state);
    static int declare_board(lua_State* state);
    static int declare_players(lua_State* state);
    static int declare_feature(lua_State* state);
    static int declare_picture(lua_State* state);

    bool is_closed_ = false;
    std::set<std::string> declared_;
};

}  // namespace dicelab::turn
