#include "strategies/turn/file/lua_choices.h"

#include <algorithm>
#include <cstring>

#include "base/text.h"
#include "sim/turn/rules.h"
#include "strategies/turn/file/lua_views.h"

namespace dicelab::turn {
namespace {

constexpr const char* kChoiceType = "choice";
constexpr const char* kMoveType = "move";

// A choice or a move has its name as its first user value. The second is the dice that it keeps, or its function.
constexpr int kNameValue = 1;
constexpr int kSecondValue = 2;

struct Change {
    int key;
    int value;
};

/// A choice's changes follow it in the same block, and its name is the block's user value.
struct ChoiceValue {
    Choice::Kind kind;
    int gain = 0;
    int penalty = 0;
    int line = 0;
    int changes = 0;
    std::int16_t finish = Choice::kNoFinish;
};

const std::string& name_of_kind(Choice::Kind kind) { return kChoiceKinds[static_cast<std::size_t>(kind)]; }

Mistake unknown_key(Choice::Kind kind, std::string_view key, std::span<const std::string> memory_names) {
    std::vector<std::string> keys{kind == Choice::Kind::bust ? "penalty" : "gain", "name"};
    keys.insert(keys.end(), memory_names.begin(), memory_names.end());
    const std::string hint = suggestion(key, keys);
    return Mistake("{} has no key {}.{} Its keys are {}{}", name_of_kind(kind), quote(key), hint, join(keys, ", "),
                   kind == Choice::Kind::go_on && hint.empty() ? "; what a turn remembers must be in opening" : "");
}

int read_penalty(lua_State* state) {
    if (text_at(state, -1) == "all") return kHighestScore;
    return require_whole(state, -1, "a penalty that is not \"all\"", 0, kLargestAmount);
}

/// Shows a choice's fields, so that a file can sort or filter its choices.
int field_of_choice(lua_State* state) {
    const auto* value = static_cast<const ChoiceValue*>(luaL_testudata(state, 1, kChoiceType));
    const std::string_view key = text_at(state, 2).value_or("");
    if (key == "gain") {
        lua_pushinteger(state, value->gain);
    } else if (key == "name") {
        lua_getiuservalue(state, 1, 1);
    } else if (key == "kind") {
        push_text(state, name_of_kind(value->kind));
    } else {
        throw Mistake("a choice shows its gain, kind and name, but not {}", describe(state, 2));
    }
    return 1;
}

int refuse_change_of_choice(lua_State* /*state*/) {
    throw Mistake("a choice cannot be changed once it is made; fill a table first, and give that to go_on");
}

/// Returns the last place in the table on top of the stack. A list such as `{ can_stop and stop{}, go_on{} }` may have
/// gaps.
int last_place_in_list(lua_State* state) {
    constexpr int kMostChoices = 50'000;
    int last = 0;
    for (lua_pushnil(state); lua_next(state, -2) != 0; lua_pop(state, 1)) {
        const auto place = whole_at(state, -2, 1, kMostChoices);
        if (!place)
            throw Mistake("choices must return a list of up to {} choices, but one of its keys is {}",
                          with_commas(kMostChoices), describe(state, -2));
        last = std::max(last, *place);
    }
    return last;
}

template <bool kIsOtherwise>
int make_move(lua_State* state) {
    const char* call = kIsOtherwise ? "otherwise" : "move";
    if (lua_isstring(state, 1) == 0 || !lua_isfunction(state, 2))
        throw Mistake(
            "{0} takes a name and a function, as in {0}(\"pass\", function(me, others, board) return stop{{}} end)",
            call);
    // A number becomes text here, where the locale is the plain one.
    lua_tostring(state, 1);
    new (lua_newuserdatauv(state, sizeof(bool), 2)) bool(kIsOtherwise);
    for (const int value : {kNameValue, kSecondValue}) {
        lua_pushvalue(state, value);
        lua_setiuservalue(state, -2, value);
    }
    luaL_setmetatable(state, kMoveType);
    return 1;
}

/// Returns the name of the choice or the move on top of the stack.
std::string name_of_item(lua_State* state) {
    constexpr std::size_t kLongestName = 200;
    std::string name;
    if (lua_getiuservalue(state, -1, kNameValue) != LUA_TNIL) {
        name = trim(std::string_view(lua_tostring(state, -1)).substr(0, kLongestName));
        if (std::any_of(name.begin(), name.end(), [](char c) { return c < ' ' || c > '~'; })) name = printable(name);
    }
    lua_pop(state, 1);
    return name;
}

/// Pushes a copy of the list of faces on top of the stack, which the file may change later.
void push_kept_dice(lua_State* state) {
    const lua_Integer size = Sandbox::length_of(state, -1);
    if (size > kMostDice || luaL_getmetafield(state, -1, "__len") != LUA_TNIL)
        throw Mistake("keep takes a list of up to {} faces from the roll", kMostDice);
    lua_createtable(state, static_cast<int>(size), 0);
    for (lua_Integer place = 1; place <= size; ++place) {
        lua_rawgeti(state, -2, place);
        face_at(state, -1);
        lua_rawseti(state, -2, place);
    }
}

}  // namespace

LuaChoices::LuaChoices(lua_State* state) {
    luaL_newmetatable(state, kMoveType);
    lua_pushboolean(state, 0);
    set_field(state, -2, "__metatable");
    lua_pop(state, 1);
    luaL_newmetatable(state, kChoiceType);
    lua_pushcfunction(state, Sandbox::guarded<field_of_choice>);
    set_field(state, -2, "__index");
    lua_pushcfunction(state, Sandbox::guarded<refuse_change_of_choice>);
    set_field(state, -2, "__newindex");
    lua_pushboolean(state, 0);
    set_field(state, -2, "__metatable");
    lua_pop(state, 1);
    for (const luaL_Reg function : {luaL_Reg{"stop", Sandbox::guarded<make<Choice::Kind::stop>>},
                                    luaL_Reg{"go_on", Sandbox::guarded<make<Choice::Kind::go_on>>},
                                    luaL_Reg{"bust", Sandbox::guarded<make<Choice::Kind::bust>>},
                                    luaL_Reg{"finish", Sandbox::guarded<make<Choice::Kind::stop, true>>},
                                    luaL_Reg{"move", Sandbox::guarded<make_move<false>>},
                                    luaL_Reg{"otherwise", Sandbox::guarded<make_move<true>>}}) {
        push_function(state, function.func, this);
        set_field(state, Sandbox::kWorld, function.name);
    }
}

int LuaChoices::number_of_key(std::string_view key) {
    const auto found = std::find(keys_.begin(), keys_.end(), key);
    if (found != keys_.end()) return static_cast<int>(found - keys_.begin());
    if (keys_.size() == 2 * kMostRemembered) throw Mistake("a turn may remember {} numbers at most", kMostRemembered);
    keys_.emplace_back(key);
    return static_cast<int>(keys_.size()) - 1;
}

template <Choice::Kind kKind, bool kFinishes>
int LuaChoices::make(lua_State* state) {
    if (lua_isnone(state, 1)) lua_newtable(state);
    if (!lua_istable(state, 1))
        throw Mistake("{0} takes its keys in braces, as in {0}{{}}, not {1}", name_of_kind(kKind), describe(state, 1));
    constexpr int kName = 2;
    constexpr int kKept = 3;
    lua_settop(state, 1);
    lua_settop(state, kKept);
    ChoiceValue value{.kind = kKind, .line = kKind == Choice::Kind::go_on ? Sandbox::current_line(state) : 0};
    if (kFinishes) value.finish = Choice::kBestScoreWins;
    std::array<Change, 2 * kMostRemembered> changes;
    for (lua_pushnil(state); lua_next(state, 1) != 0; lua_pop(state, 1)) {
        const auto key = text_at(state, -2);
        if (!key) throw Mistake("each value in {}{{}} needs a key, as in gain = 5", name_of_kind(kKind));
        if (key == "gain" && kKind != Choice::Kind::bust) {
            value.gain = require_whole(state, -1, "a gain", 0, kLargestAmount);
        } else if (key == "penalty" && kKind == Choice::Kind::bust) {
            value.penalty = read_penalty(state);
        } else if (key == "name") {
            if (lua_isstring(state, -1) == 0)
                throw Mistake("the name of a choice is text, not {}", describe(state, -1));
            lua_copy(state, -1, kName);
            // A number becomes text here, where the locale is the plain one.
            lua_tostring(state, kName);
        } else if (kFinishes && key == "winner") {
            const std::optional<int> place = LuaViews::place_of_sheet(state, -1);
            if (!place) throw Mistake("the winner is me or one of others, not {}", describe(state, -1));
            value.finish = static_cast<std::int16_t>(*place);
        } else if (kKind == Choice::Kind::go_on && key == "keep" && lua_istable(state, -1)) {
            push_kept_dice(state);
            lua_replace(state, kKept);
        } else if (kKind == Choice::Kind::go_on) {
            const int number = context_of<LuaChoices>(state).number_of_key(*key);
            changes[value.changes++] = {number,
                                        require_whole(state, -1, *key, -kLargestRemembered, kLargestRemembered)};
        } else {
            throw unknown_key(kKind, *key, {});
        }
    }
    auto* block = new (lua_newuserdatauv(state, sizeof value + value.changes * sizeof(Change), 2)) ChoiceValue(value);
    std::memcpy(static_cast<void*>(block + 1), changes.data(), value.changes * sizeof(Change));
    lua_pushvalue(state, kName);
    lua_setiuservalue(state, -2, kNameValue);
    lua_pushvalue(state, kKept);
    lua_setiuservalue(state, -2, kSecondValue);
    luaL_setmetatable(state, kChoiceType);
    return 1;
}

Offered LuaChoices::read(lua_State* state, const Memory& memory, std::span<const std::string> names) {
    const auto* value = static_cast<const ChoiceValue*>(luaL_testudata(state, -1, kChoiceType));
    if (value == nullptr)
        throw Mistake(
            "choices returned a list with {} in it; each item must be go_on{{}}, stop{{}}, bust{{}} or a move",
            describe(state, -1));
    Offered offered{
        value->kind, value->gain, value->penalty, value->kind == Choice::Kind::go_on ? memory : Memory(), {}};
    while (places_.size() < keys_.size())
        places_.push_back(std::find(names.begin(), names.end(), keys_[places_.size()]) - names.begin());
    for (const Change& change : std::span(reinterpret_cast<const Change*>(value + 1), value->changes)) {
        if (places_[change.key] == names.size())
            throw unknown_key(Choice::Kind::go_on, keys_[change.key], names).at(value->line);
        offered.memory[places_[change.key]] = change.value;
    }
    offered.name = name_of_item(state);
    offered.finish = value->finish;
    if (lua_getiuservalue(state, -1, kSecondValue) == LUA_TTABLE) {
        for (lua_Integer place = 1; lua_rawgeti(state, -1, place) != LUA_TNIL; ++place) {
            offered.kept.push_back(face_at(state, -1));
            lua_pop(state, 1);
        }
        lua_pop(state, 1);
        std::sort(offered.kept.begin(), offered.kept.end());
    }
    lua_pop(state, 1);
    return offered;
}

std::vector<Offered> LuaChoices::read_list(lua_State* state, const Memory& memory, std::span<const std::string> names) {
    if (!lua_istable(state, -1)) {
        throw Mistake("choices must return a list, such as {{ stop{{}} }}, or {{}} for a bust; it returned {}",
                      describe(state, -1));
    }
    std::vector<Offered> list;
    const int last = last_place_in_list(state);
    list.reserve(last);
    for (int place = 1; place <= last; ++place) {
        lua_rawgeti(state, -1, place);
        if (const auto* is_otherwise = static_cast<const bool*>(luaL_testudata(state, -1, kMoveType))) {
            list.push_back(
                {Choice::Kind::bust, 0, 0, {}, name_of_item(state), {}, Choice::kNoFinish, place, *is_otherwise});
        } else if (lua_toboolean(state, -1) != 0) {
            list.push_back(read(state, memory, names));
        }
        lua_pop(state, 1);
    }
    return list;
}

std::optional<Offered> LuaChoices::read_answer(lua_State* state, const Memory& memory,
                                               std::span<const std::string> names) {
    if (lua_toboolean(state, -1) == 0) return std::nullopt;
    if (luaL_testudata(state, -1, kChoiceType) == nullptr)
        throw Mistake(
            "a move returns go_on{{}}, stop{{}}, bust{{}} or finish{{}}, or nothing if it is not allowed; this one "
            "returned {}",
            describe(state, -1));
    return read(state, memory, names);
}

void LuaChoices::push_function_of_move(lua_State* state, int item) {
    lua_rawgeti(state, -1, item);
    if (luaL_testudata(state, -1, kMoveType) == nullptr)
        throw Mistake("choices answers differently when it is asked twice. It must not keep anything between calls");
    lua_getiuservalue(state, -1, kSecondValue);
    lua_remove(state, -2);
}

}  // namespace dicelab::turn
