#include "strategies/turn/file/lua_rolls.h"

#include "base/text.h"

namespace dicelab::turn {
namespace {

void require_roll(lua_State* state, const char* method) {
    if (!lua_istable(state, 1)) throw Mistake("write roll:{}(...) with a colon", method);
}

/// Returns the size of the roll that a method was called on.
lua_Integer size_of_roll(lua_State* state, const char* method) {
    require_roll(state, method);
    const lua_Integer size = Sandbox::length_of(state, 1);
    if (size > kMostDice) throw Mistake("a roll has {} dice at most", kMostDice);
    return size;
}

struct Alike {
    lua_Integer first;
    int count;
};

std::vector<Alike> runs_of_faces(lua_State* state, const char* method) {
    std::vector<Alike> runs;
    const lua_Integer size = size_of_roll(state, method);
    for (lua_Integer i = 1; i <= size; ++i) {
        lua_rawgeti(state, 1, i - 1);
        lua_rawgeti(state, 1, i);
        if (i == 1 || lua_rawequal(state, -1, -2) == 0) runs.push_back({i, 0});
        ++runs.back().count;
        lua_pop(state, 2);
    }
    return runs;
}

int sum_of_roll(lua_State* state) {
    lua_Integer sum = 0;
    for (lua_Integer i = size_of_roll(state, "sum"); i > 0; --i) {
        lua_rawgeti(state, 1, i);
        const auto face = whole_at(state, -1, INT_MIN, INT_MAX);
        if (!face) throw Mistake("roll:sum() cannot add {}; use roll:count for words", describe(state, -1));
        sum += *face;
        lua_pop(state, 1);
    }
    lua_pushinteger(state, sum);
    return 1;
}

int most_of_roll(lua_State* state) {
    int most = 0;
    for (const Alike& alike : runs_of_faces(state, "most")) most = std::max(most, alike.count);
    lua_pushinteger(state, most);
    return 1;
}

int text_of_roll(lua_State* state) {
    std::vector<std::string> faces;
    for (lua_Integer i = 1, size = size_of_roll(state, "text"); i <= size; ++i) {
        lua_rawgeti(state, 1, i);
        faces.push_back(to_text(face_at(state, -1)));
        lua_pop(state, 1);
    }
    push_text(state, join(faces, "-"));
    return 1;
}

}  // namespace

LuaRolls::LuaRolls(lua_State* state) {
    lua_newtable(state);
    lua_newtable(state);
    for (const luaL_Reg method :
         {luaL_Reg{"count", Sandbox::guarded<count>}, luaL_Reg{"sum", Sandbox::guarded<sum_of_roll>},
          luaL_Reg{"most", Sandbox::guarded<most_of_roll>}, luaL_Reg{"subsets", Sandbox::guarded<subsets>}}) {
        push_function(state, method.func, this);
        set_field(state, -2, method.name);
    }
    set_field(state, -2, "__index");
    lua_pushcfunction(state, Sandbox::guarded<text_of_roll>);
    set_field(state, -2, "__tostring");
    // A file that could add a __gc here would run outside the limits.
    lua_pushboolean(state, 0);
    set_field(state, -2, "__metatable");
    metatable_ = luaL_ref(state, LUA_REGISTRYINDEX);
}

void LuaRolls::mark_as_roll(lua_State* state) const {
    lua_rawgeti(state, LUA_REGISTRYINDEX, metatable_);
    lua_setmetatable(state, -2);
}

void LuaRolls::push(lua_State* state, const Pool& pool, std::size_t roll) const {
    const auto shown = pool.shown(roll);
    lua_createtable(state, static_cast<int>(shown.size()), 0);
    for (std::size_t i = 0; i < shown.size(); ++i) {
        push_face(state, pool.faces()[shown[i]]);
        lua_rawseti(state, -2, static_cast<lua_Integer>(i) + 1);
    }
    mark_as_roll(state);
}

int LuaRolls::count(lua_State* state) {
    constexpr std::size_t kMostAsked = 10'000;
    require_roll(state, "count");
    if (const auto word = text_at(state, 2)) {
        auto& rolls = context_of<LuaRolls>(state);
        if (!rolls.asked_words_.contains(*word) && rolls.asked_words_.size() < kMostAsked) {
            rolls.asked_words_.emplace(word->substr(0, 100), Asked{Sandbox::current_line(state), rolls.question});
        }
    } else if (lua_type(state, 2) != LUA_TNUMBER) {
        throw Mistake("roll:count needs a face, not {}; #roll is the number of dice", describe(state, 2));
    }
    lua_Integer found = 0;
    // This is the commonest call of all, and going through the entries is quicker than taking the length first.
    for (lua_pushnil(state); lua_next(state, 1) != 0; lua_pop(state, 1))
        found +=
            lua_rawequal(state, 2, -1) != 0 && lua_isinteger(state, -2) != 0 && lua_tointeger(state, -2) > 0 ? 1 : 0;
    lua_pushinteger(state, found);
    return 1;
}

int LuaRolls::subsets(lua_State* state) {
    constexpr int kMostSubsets = 20'000;
    const std::vector<Alike> runs = runs_of_faces(state, "subsets");
    int all = 1;
    for (const Alike& alike : runs) {
        all *= alike.count + 1;
        if (all > kMostSubsets)
            throw Mistake("this roll has more than {} subsets, which is the limit", with_commas(kMostSubsets));
    }
    lua_createtable(state, all - 1, 0);
    for (int number = 1; number < all; ++number) {
        lua_createtable(state, static_cast<int>(runs.back().first) + runs.back().count - 1, 0);
        // The number's digits are the counts, the lowest face's first.
        int size = 0;
        int digit = all;
        for (const Alike& alike : runs) {
            digit /= alike.count + 1;
            for (int taken = number / digit % (alike.count + 1); taken > 0; --taken) {
                lua_rawgeti(state, 1, alike.first);
                lua_rawseti(state, -2, ++size);
            }
        }
        context_of<LuaRolls>(state).mark_as_roll(state);
        lua_rawseti(state, -2, number);
    }
    return 1;
}

}  // namespace dicelab::turn
