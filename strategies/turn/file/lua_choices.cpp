#include "strategies/turn/file/lua_choices.h"

#include <algorithm>
#include <cstring>

#include "base/text.h"
#include "sim/turn/rules.h"

namespace dicelab::turn {
namespace {

constexpr const char* kChoiceType = "choice";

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

}  // namespace

LuaChoices::LuaChoices(lua_State* state) {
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
                                    luaL_Reg{"bust", Sandbox::guarded<make<Choice::Kind::bust>>}}) {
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

template <Choice::Kind kKind>
int LuaChoices::make(lua_State* state) {
    if (lua_isnone(state, 1)) lua_newtable(state);
    if (!lua_istable(state, 1))
        throw Mistake("{0} takes its keys in braces, as in {0}{{}}, not {1}", name_of_kind(kKind), describe(state, 1));
    constexpr int kName = 2;
    lua_settop(state, 1);
    lua_pushnil(state);
    ChoiceValue value{.kind = kKind, .line = kKind == Choice::Kind::go_on ? Sandbox::current_line(state) : 0};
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
        } else if (kKind == Choice::Kind::go_on) {
            const int number = context_of<LuaChoices>(state).number_of_key(*key);
            changes[value.changes++] = {number,
                                        require_whole(state, -1, *key, -kLargestRemembered, kLargestRemembered)};
        } else {
            throw unknown_key(kKind, *key, {});
        }
    }
    auto* block = new (lua_newuserdatauv(state, sizeof value + value.changes * sizeof(Change), 1)) ChoiceValue(value);
    std::memcpy(static_cast<void*>(block + 1), changes.data(), value.changes * sizeof(Change));
    lua_pushvalue(state, kName);
    lua_setiuservalue(state, -2, 1);
    luaL_setmetatable(state, kChoiceType);
    return 1;
}

Offered LuaChoices::read(lua_State* state, const Memory& memory, std::span<const std::string> names) {
    constexpr std::size_t kLongestName = 200;
    const auto* value = static_cast<const ChoiceValue*>(luaL_testudata(state, -1, kChoiceType));
    if (value == nullptr)
        throw Mistake("choices returned a list with {} in it; each item must be go_on{{}}, stop{{}} or bust{{}}",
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
    if (lua_getiuservalue(state, -1, 1) != LUA_TNIL) {
        offered.name = trim(std::string_view(lua_tostring(state, -1)).substr(0, kLongestName));
        if (std::any_of(offered.name.begin(), offered.name.end(), [](char c) { return c < ' ' || c > '~'; }))
            offered.name = printable(offered.name);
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
        if (lua_toboolean(state, -1) != 0) list.push_back(read(state, memory, names));
        lua_pop(state, 1);
    }
    return list;
}

}  // namespace dicelab::turn
