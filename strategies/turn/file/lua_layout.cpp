#include "strategies/turn/file/lua_layout.h"

#include "base/text.h"
#include "sim/turn/rules.h"
#include "strategies/turn/file/lua_rules.h"
#include "strategies/turn/terms.h"

namespace dicelab::turn {
namespace {

constexpr std::size_t kMostFeatures = 64;

int make_row(lua_State* state) {
    const int size = require_whole(state, 1, "the length of a row", 1, kMostLastingNumbers);
    const int first = lua_isnoneornil(state, 2)
                          ? 0
                          : require_whole(state, 2, "the first value of a row", -kLargestLasting, kLargestLasting);
    lua_createtable(state, size, 0);
    for (int place = 1; place <= size; ++place) {
        lua_pushinteger(state, first);
        lua_rawseti(state, -2, place);
    }
    return 1;
}

/// Adds the field whose first value, or list of them, is on top of the stack.
void add_field(lua_State* state, const std::string& name, Part& part) {
    Field field{name, part.size()};
    const auto add = [&](const std::string& what) {
        part.first_values.push_back(require_whole(state, -1, what, -kLargestLasting, kLargestLasting));
        if (part.size() > kMostLastingNumbers)
            throw Mistake("a position may have {} numbers at most", with_commas(kMostLastingNumbers));
    };
    if (lua_istable(state, -1)) {
        field.is_row = true;
        field.size = static_cast<int>(std::min<lua_Integer>(Sandbox::length_of(state, -1), kMostLastingNumbers + 1));
        if (field.size == 0) throw Mistake("the row {} needs a length, as in {} = row(10)", name, name);
        for (int place = 1; place <= field.size; ++place) {
            lua_rawgeti(state, -1, place);
            add(fmt::format("{}[{}]", name, place));
            lua_pop(state, 1);
        }
    } else {
        add(name);
    }
    part.fields.push_back(std::move(field));
}

/// `kept` are the names of the numbers that dicelab keeps there.
void read_part(lua_State* state, const char* call, const std::vector<std::string>& kept, Part& part) {
    if (!lua_istable(state, 1) || Sandbox::length_of(state, 1) > 0)
        throw Mistake("{0} takes names with whole numbers or rows, as in {0}{{ lives = 3, track = row(10) }}", call);
    for (const std::string& name : text_keys(state, 1)) {
        push_field(state, 1, name);
        if (name == "score" && kept[0] == name) {
            part.first_values[Layout::kScore] = require_whole(state, -1, "the first score", 0, kLargestAmount);
        } else if (!is_plain_name(name)) {
            throw Mistake("a name in {} is a letter, then letters, digits or _, not {}", call, quote(name));
        } else if (find_name(name, kept)) {
            throw Mistake("dicelab keeps {} itself, so {} cannot declare it; choose another name", name, call);
        } else if (find_name(name, part.names())) {
            throw Mistake("{} has {} twice, but for its letter case", call, name);
        } else {
            add_field(state, name, part);
        }
        lua_pop(state, 1);
    }
}

}  // namespace

LuaLayout::LuaLayout(lua_State* state) {
    for (const luaL_Reg function :
         {luaL_Reg{"sheet", Sandbox::guarded<declare_sheet>}, luaL_Reg{"board", Sandbox::guarded<declare_board>},
          luaL_Reg{"row", Sandbox::guarded<make_row>}, luaL_Reg{"players", Sandbox::guarded<declare_players>},
          luaL_Reg{"feature", Sandbox::guarded<declare_feature>},
          luaL_Reg{"show", Sandbox::guarded<declare_picture>}}) {
        push_function(state, function.func, this);
        set_field(state, Sandbox::kWorld, function.name);
    }
}

LuaLayout& LuaLayout::declaring(lua_State* state, const char* call) {
    auto& own = context_of<LuaLayout>(state);
    const bool may_repeat = std::string_view(call) == "feature";
    if (own.is_closed_ || (!own.declared_.insert(call).second && !may_repeat))
        throw Mistake("call {} {}outside any function", call, may_repeat ? "" : "once, ");
    own.is_declared |= std::string_view(call) != "players";
    return own;
}

int LuaLayout::declare_sheet(lua_State* state) {
    read_part(state, "sheet", {"score", "seat"}, declaring(state, "sheet").layout.sheet);
    return 0;
}

int LuaLayout::declare_board(lua_State* state) {
    read_part(state, "board", {"round"}, declaring(state, "board").layout.board);
    return 0;
}

int LuaLayout::declare_players(lua_State* state) {
    LuaLayout& own = declaring(state, "players");
    own.least_players = require_whole(state, 1, "the number of players", 1, kMostPlayers);
    own.most_players = lua_isnoneornil(state, 2)
                           ? own.least_players
                           : require_whole(state, 2, "the most players", own.least_players, kMostPlayers);
    return 0;
}

int LuaLayout::declare_feature(lua_State* state) {
    LuaLayout& own = declaring(state, "feature");
    const std::string name(text_at(state, 1).value_or(""));
    if (!is_plain_name(name) || !lua_isfunction(state, 2))
        throw Mistake(
            "feature takes a name of letters, digits and _, and a function, as in feature(\"lives\", function(me) "
            "return me.lives end)");
    if (is_reserved_name(name) || is_word_of_expressions(name) || find_name(name, own.layout.features))
        throw Mistake("a feature cannot be called {}, since expressions have that name already; choose another", name);
    if (own.features.size() == kMostFeatures) throw Mistake("a game may have {} features at most", kMostFeatures);
    own.layout.features.push_back(name);
    lua_pushvalue(state, 2);
    own.features.push_back(luaL_ref(state, LUA_REGISTRYINDEX));
    return 0;
}

int LuaLayout::declare_picture(lua_State* state) {
    LuaLayout& own = declaring(state, "show");
    if (!lua_isfunction(state, 1)) throw Mistake("show takes a function that returns text, not {}", describe(state, 1));
    lua_pushvalue(state, 1);
    own.picture = luaL_ref(state, LUA_REGISTRYINDEX);
    own.layout.has_picture = true;
    return 0;
}

}  // namespace dicelab::turn
