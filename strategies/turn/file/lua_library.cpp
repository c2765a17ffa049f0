#include "strategies/turn/file/lua_library.h"

#include <algorithm>
#include <cstring>

#include "base/text.h"
#include "strategies/turn/file/lua_patterns.h"
#include "strategies/turn/file/lua_values.h"

namespace dicelab::turn {
namespace {

int list_keys(lua_State* state) {
    const std::vector<Key> keys = sorted_keys(state, 1);
    lua_createtable(state, static_cast<int>(keys.size()), 0);
    for (std::size_t i = 0; i < keys.size(); ++i) {
        keys[i].push(state);
        lua_rawseti(state, -2, static_cast<lua_Integer>(i) + 1);
    }
    return 1;
}

int next_in_order(lua_State* state) {
    if (!lua_istable(state, 1)) throw Mistake("next needs a table, not {}", describe(state, 1));
    const std::vector<Key> keys = sorted_keys(state, 1);
    const auto next =
        lua_isnoneornil(state, 2) ? keys.begin() : std::upper_bound(keys.begin(), keys.end(), Key(state, 2));
    if (next == keys.end()) return lua_pushnil(state), 1;
    next->push(state);
    next->push(state);
    lua_rawget(state, 1);
    return 2;
}

int asks_for_address(lua_State* state) {
    const std::string_view form = text_at(state, 1).value_or("");
    bool found = false;
    for (std::size_t at = form.find('%'); at != std::string_view::npos; at = form.find('%', at + 1)) {
        at = form.find_first_not_of("-+ #.0123456789", at + 1);
        if (at == std::string_view::npos) break;
        found |= form[at] == 'p';
    }
    lua_pushboolean(state, found ? 1 : 0);
    return 1;
}

int has_own_text(lua_State* state) {
    lua_pushboolean(state, luaL_getmetafield(state, 1, "__tostring") != LUA_TNIL ? 1 : 0);
    return 1;
}

int refuse_unset_name(lua_State* state) {
    static const std::vector<std::string> kWithheld{"collectgarbage", "coroutine", "debug",      "dofile", "io",
                                                    "load",           "loadfile",  "loadstring", "os",     "package",
                                                    "require",        "utf8",      "warn"};
    const std::string name(text_at(state, 2).value_or("?"));
    if (std::count(kWithheld.begin(), kWithheld.end(), name) > 0) {
        throw Mistake(
            "a game file has no {}: it cannot read or write files, start programs, load code or see the clock", name);
    }
    throw Mistake("the name {} was never set.{}", quote(name), suggestion(name, text_keys(state, 1)));
}

/// Returns the first and the last place of a match, counted from 1, and then its captures.
int push_match(lua_State* state, std::string_view text, std::size_t begin, std::size_t end,
               std::span<const PatternMatcher::Capture> captures) {
    using Kind = PatternMatcher::Capture::Kind;
    const int results = static_cast<int>(captures.size()) + 2;
    if (lua_checkstack(state, results) == 0) throw Mistake("stack overflow");
    lua_pushinteger(state, static_cast<lua_Integer>(begin) + 1);
    lua_pushinteger(state, static_cast<lua_Integer>(end));
    for (const PatternMatcher::Capture& capture : captures) {
        if (capture.kind == Kind::open) throw Mistake("this pattern has a ( without a )");
        capture.kind == Kind::position ? lua_pushinteger(state, static_cast<lua_Integer>(capture.begin) + 1)
                                       : push_text(state, text.substr(capture.begin, capture.end - capture.begin));
    }
    return results;
}

/// Takes a text, a pattern, the place from which to look, whether to look only there, and the end of a match to skip.
int find_pattern(lua_State* state) {
    const std::string_view text = text_at(state, 1).value();
    PatternMatcher matcher(text, text_at(state, 2).value(), [&](std::int64_t steps) {
        Sandbox::spend(state, steps, "this pattern has too many ways to be tried on this text: they pass 200 million");
    });
    for (auto begin = static_cast<std::size_t>(lua_tointeger(state, 3) - 1); begin <= text.size(); ++begin) {
        const auto end = matcher.match_at(begin);
        if (end && (lua_isinteger(state, 5) == 0 || std::cmp_not_equal(*end, lua_tointeger(state, 5))))
            return push_match(state, text, begin, *end, matcher.captures());
        if (lua_toboolean(state, 4) != 0) break;
    }
    return lua_pushnil(state), 1;
}

/// Takes a text, a piece and the place from which to look. Unlike Lua's own search, this one takes linear time.
int find_piece(lua_State* state) {
    const std::string_view text = text_at(state, 1).value();
    const std::string_view piece = text_at(state, 2).value();
    const auto first = static_cast<std::size_t>(lua_tointeger(state, 3) - 1);
    const void* found =
        first > text.size() ? nullptr : memmem(text.data() + first, text.size() - first, piece.data(), piece.size());
    if (found == nullptr) return lua_pushnil(state), 1;
    const std::size_t begin = static_cast<const char*>(found) - text.data();
    return push_match(state, text, begin, begin + piece.size(), {});
}

int raw_length(lua_State* state) {
    if (!lua_istable(state, 1) && lua_type(state, 1) != LUA_TSTRING)
        throw Mistake("rawlen needs a list or a text, not {}", describe(state, 1));
    lua_pushinteger(state, Sandbox::length_of(state, 1));
    return 1;
}

/// This is the quick way of `table.insert`, for one value at the end of a plain list. It returns whether it applied.
int append(lua_State* state) {
    const bool applies = lua_gettop(state) == 2 && lua_istable(state, 1) && lua_getmetatable(state, 1) == 0;
    // The place wraps round as Lua's integers do.
    if (applies) lua_rawseti(state, 1, static_cast<lua_Integer>(lua_Unsigned{1} + Sandbox::length_of(state, 1)));
    lua_pushboolean(state, applies ? 1 : 0);
    return 1;
}

/// Every guarded function looks at the clock, and this one does nothing else.
int look_at_clock(lua_State* /*state*/) { return 0; }

}  // namespace

void add_library_functions(lua_State* state) {
    const std::array<luaL_Reg, 11> functions{{{"keys", Sandbox::guarded<list_keys>},
                                              {"next", Sandbox::guarded<next_in_order>},
                                              {"asks_for_address", Sandbox::guarded<asks_for_address>},
                                              {"unset", Sandbox::guarded<refuse_unset_name>},
                                              {"find_pattern", Sandbox::guarded<find_pattern>},
                                              {"find_piece", Sandbox::guarded<find_piece>},
                                              {"rawlen", Sandbox::guarded<raw_length>},
                                              {"look_at_clock", Sandbox::guarded<look_at_clock>},
                                              {"has_own_text", has_own_text},
                                              {"append", append},
                                              {nullptr, nullptr}}};
    luaL_setfuncs(state, functions.data(), 0);
}

}  // namespace dicelab::turn
