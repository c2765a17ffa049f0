#include "strategies/turn/file/lua_values.h"

#include <algorithm>

#include "base/text.h"

namespace dicelab::turn {

std::optional<std::string_view> text_at(lua_State* state, int index) {
    if (lua_type(state, index) != LUA_TSTRING) return std::nullopt;
    std::size_t size = 0;
    const char* text = lua_tolstring(state, index, &size);
    return std::string_view(text, size);
}

std::string describe(lua_State* state, int index) {
    switch (lua_type(state, index)) {
        case LUA_TNONE:
        case LUA_TNIL: return "nil";
        case LUA_TBOOLEAN: return lua_toboolean(state, index) != 0 ? "true" : "false";
        case LUA_TNUMBER: return fmt::format("{}", lua_tonumber(state, index));
        case LUA_TSTRING: return "the word " + quote(text_at(state, index).value_or(""));
        case LUA_TUSERDATA: return luaL_testudata(state, index, "dice") != nullptr ? "dice" : "a choice";
        default: return fmt::format("a {}", luaL_typename(state, index));
    }
}

std::optional<int> whole_at(lua_State* state, int index, int least, int most) {
    int is_whole = 0;
    const lua_Integer number = lua_type(state, index) == LUA_TNUMBER ? lua_tointegerx(state, index, &is_whole) : 0;
    return is_whole != 0 && number >= least && number <= most ? std::optional(static_cast<int>(number)) : std::nullopt;
}

int require_whole(lua_State* state, int index, std::string_view what, int least, int most) {
    if (const auto number = whole_at(state, index, least, most)) return *number;
    throw Mistake("{} must be a whole number from {} to {}, not {}", what, least, most, describe(state, index));
}

Face face_at(lua_State* state, int index) {
    constexpr int kHighestFace = 1'000'000;
    constexpr std::size_t kLongestWord = 40;
    if (const auto number = whole_at(state, index, -kHighestFace, kHighestFace)) return *number;
    const auto word = text_at(state, index);
    if (!word) throw Mistake("a face is a word or a whole number up to a million, not {}", describe(state, index));
    if (trim(*word).empty() || word->size() > kLongestWord || printable(*word) != *word ||
        word->find(',') != std::string::npos) {
        throw Mistake("the face {} must be 1 to {} bytes of plain text, without a comma", quote(*word), kLongestWord);
    }
    return std::string(*word);
}

void push_face(lua_State* state, const Face& face) {
    const int* number = std::get_if<int>(&face);
    number != nullptr ? lua_pushinteger(state, *number) : push_text(state, std::get<std::string>(face));
}

Key::Key(lua_State* state, int index) {
    if (const auto text = text_at(state, index)) {
        type_ = Type::text;
        text_ = *text;
    } else if (lua_type(state, index) == LUA_TNUMBER) {
        is_whole_ = lua_isinteger(state, index) != 0;
        number_ = lua_tonumber(state, index);
        whole_ = lua_tointeger(state, index);
    } else if (lua_isboolean(state, index)) {
        type_ = Type::flag;
        whole_ = lua_toboolean(state, index);
    } else {
        throw Mistake("a key that is {} has no fixed order; use numbers or words as keys", describe(state, index));
    }
}

void Key::push(lua_State* state) const {
    if (type_ == Type::text) return push_text(state, text_);
    if (type_ == Type::flag) return lua_pushboolean(state, static_cast<int>(whole_));
    is_whole_ ? lua_pushinteger(state, whole_) : lua_pushnumber(state, number_);
}

std::vector<Key> sorted_keys(lua_State* state, int table) {
    constexpr std::size_t kMostKeys = 200'000;
    table = lua_absindex(state, table);
    constexpr std::size_t kMostKeyBytes = std::size_t{16} << 20;
    std::vector<Key> keys;
    std::size_t bytes = 0;
    for (lua_pushnil(state); lua_next(state, table) != 0; lua_pop(state, 1)) {
        keys.emplace_back(state, -2);
        bytes += text_at(state, -2).value_or("").size();
        if (keys.size() > kMostKeys || bytes > kMostKeyBytes)
            throw Mistake("a table that is gone through by its keys may have {} at most, of 16 MB in all",
                          with_commas(kMostKeys));
    }
    std::sort(keys.begin(), keys.end());
    return keys;
}

std::vector<std::string> text_keys(lua_State* state, int table) {
    table = lua_absindex(state, table);
    std::vector<std::string> keys;
    for (lua_pushnil(state); lua_next(state, table) != 0; lua_pop(state, 1)) {
        if (const auto key = text_at(state, -2)) keys.emplace_back(key->substr(0, 100));
    }
    std::sort(keys.begin(), keys.end());
    return keys;
}

void push_text(lua_State* state, std::string_view text) { lua_pushlstring(state, text.data(), text.size()); }

int push_field(lua_State* state, int table, std::string_view name) {
    table = lua_absindex(state, table);
    push_text(state, name);
    return lua_rawget(state, table);
}

void set_field(lua_State* state, int table, std::string_view name) {
    table = lua_absindex(state, table);
    push_text(state, name);
    lua_insert(state, -2);
    lua_rawset(state, table);
}

void push_function(lua_State* state, lua_CFunction function, void* context) {
    lua_pushlightuserdata(state, context);
    lua_pushcclosure(state, function, 1);
}

}  // namespace dicelab::turn
