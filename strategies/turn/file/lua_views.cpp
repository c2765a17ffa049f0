#include "strategies/turn/file/lua_views.h"

#include <algorithm>

#include "base/text.h"
#include "sim/outcome.h"

namespace dicelab::turn {
namespace {

// Each function of a view has the views as its first upvalue, and these others.
constexpr int kBase = lua_upvalueindex(2);    // This is the first slot of its sheet, board or row.
constexpr int kFields = lua_upvalueindex(3);  // A sheet or the board has a table from names to offsets or rows.
constexpr int kLength = lua_upvalueindex(3);  // A row has its length.

int whole_upvalue(lua_State* state, int upvalue) { return static_cast<int>(lua_tointeger(state, upvalue)); }

/// Returns the place that is at index 2, or 0 if that is no whole number of a row's size.
int place_in_row(lua_State* state) {
    const lua_Integer place = lua_type(state, 2) == LUA_TNUMBER ? lua_tointeger(state, 2) : 0;
    return place > 0 && place <= kMostLastingNumbers + 1 ? static_cast<int>(place) : 0;
}

int refuse_listing(lua_State* /*state*/) {
    throw Mistake("pairs cannot list a sheet or the board; use their numbers by name");
}

/// Hides the metatable on top of the stack behind one that has only `__pairs`, and gives it to the table below.
void seal(lua_State* state, bool is_row) {
    lua_newtable(state);
    if (is_row) {
        lua_getglobal(state, "ipairs");
    } else {
        lua_pushcfunction(state, Sandbox::guarded<refuse_listing>);
    }
    set_field(state, -2, "__pairs");
    set_field(state, -2, "__metatable");
    lua_setmetatable(state, -2);
}

}  // namespace

LuaViews::LuaViews(lua_State* state, const Layout& layout, int players)
    : state_(state), layout_(layout), players_(players), uses_(layout.size(players)), kinds_(uses_.size()) {
    written_.reserve(uses_.size());
    for (int place = 0; place < players; ++place) {
        const int base = place * layout.sheet.size();
        kinds_[base + Layout::kScore] = kReadsScore;
        kinds_[base + Layout::kSeat] = kReadsSeat;
        push_view(layout.sheet, base, place);
        views_.push_back(luaL_ref(state, LUA_REGISTRYINDEX));
    }
    kinds_[layout.board_at(players) + Layout::kRound] = kReadsRound;
    push_view(layout.board, layout.board_at(players), -1);
    views_.push_back(luaL_ref(state, LUA_REGISTRYINDEX));
}

/// Gives the metatable on top of the stack a function, whose third upvalue is the value at index `third`.
void LuaViews::set_closure(const char* event, lua_CFunction function, int base, int third) {
    lua_pushlightuserdata(state_, this);
    lua_pushinteger(state_, base);
    lua_pushvalue(state_, third);
    lua_pushcclosure(state_, function, 3);
    set_field(state_, -2, event);
}

void LuaViews::push_row(const Field& field, int base) {
    lua_pushinteger(state_, field.size);
    const int length = lua_gettop(state_);
    lua_newtable(state_);
    lua_newtable(state_);
    set_closure("__index", get_place, base + field.offset, length);
    set_closure("__newindex", set_place, base + field.offset, length);
    set_closure("__len", length_of_row, base + field.offset, length);
    seal(state_, true);
    lua_remove(state_, length);
}

/// `place` is that of a sheet in playing order, and -1 for the board.
void LuaViews::push_view(const Part& part, int base, int place) {
    lua_checkstack(state_, LUA_MINSTACK);
    lua_newtable(state_);
    const int fields = lua_gettop(state_);
    const auto add_number = [&](std::string_view name, int offset) {
        lua_pushinteger(state_, offset);
        set_field(state_, fields, name);
    };
    if (place >= 0) {
        add_number("score", Layout::kScore);
        add_number("seat", Layout::kSeat);
    } else {
        add_number("round", Layout::kRound);
    }
    lua_newtable(state_);
    const int rows = lua_gettop(state_);
    for (const Field& field : part.fields) {
        if (field.is_row) {
            push_row(field, base);
            lua_pushvalue(state_, -1);
            set_field(state_, rows, field.name);
            set_field(state_, fields, field.name);
        } else {
            add_number(field.name, field.offset);
        }
    }
    // Lua finds a row in that table by itself, and calls a function only for the other names.
    lua_newtable(state_);
    set_closure("__index", get_field, base, fields);
    lua_setmetatable(state_, rows);
    lua_newtable(state_);
    lua_newtable(state_);
    lua_rotate(state_, rows, -1);
    set_field(state_, -2, "__index");
    set_closure("__newindex", set_field_of_view, base, fields);
    if (place >= 0) {
        lua_pushinteger(state_, place);
        set_field(state_, -2, "place of sheet");
    }
    seal(state_, false);
    lua_remove(state_, fields);
}

std::optional<int> LuaViews::place_of_sheet(lua_State* state, int index) {
    if (luaL_getmetafield(state, index, "place of sheet") == LUA_TNIL) return std::nullopt;
    const std::optional<int> place = whole_at(state, -1, 0, kMostPlayers - 1);
    lua_pop(state, 1);
    return place;
}

void LuaViews::begin(std::span<const int> numbers, bool may_write, std::vector<SlotValue>& reads) {
    numbers_.assign(numbers.begin(), numbers.end());
    std::fill(uses_.begin(), uses_.end(), kUnused);
    written_.clear();
    reads.clear();
    reads.reserve(numbers.size());
    reads_ = &reads;
    may_write_ = may_write;
    lua_rawgeti(state_, LUA_REGISTRYINDEX, views_[0]);
    // The list is new for each call, so that the file may change it.
    lua_createtable(state_, players_ - 1, 0);
    for (int place = 1; place < players_; ++place) {
        lua_rawgeti(state_, LUA_REGISTRYINDEX, views_[place]);
        lua_rawseti(state_, -2, place);
    }
    lua_rawgeti(state_, LUA_REGISTRYINDEX, views_[players_]);
}

void LuaViews::end(Answer& answer) {
    const auto note = [&](int slot) {
        answer.reads |= kinds_[slot];
        if (slot >= layout_.sheet.size() && slot < layout_.board_at(players_)) answer.reads |= kReadsOthers;
    };
    for (const SlotValue& one : *std::exchange(reads_, nullptr)) note(one.slot);
    if (!answer.is_allowed) return;
    std::sort(written_.begin(), written_.end());
    for (const int slot : written_) {
        note(slot);
        answer.writes.push_back({slot, numbers_[slot]});
    }
}

bool LuaViews::write(lua_State* state, int slot, int index) {
    int is_whole = 0;
    const lua_Integer value = lua_type(state, index) == LUA_TNUMBER ? lua_tointegerx(state, index, &is_whole) : 0;
    const bool is_in_range = kinds_[slot] == 0             ? value >= -kLargestLasting && value <= kLargestLasting
                             : kinds_[slot] == kReadsScore ? value >= 0 && value <= kHighestScore
                                                           : false;
    if (reads_ == nullptr || !may_write_ || is_whole == 0 || !is_in_range) return false;
    if (std::exchange(uses_[slot], kWritten) != kWritten) written_.push_back(slot);
    numbers_[slot] = static_cast<int>(value);
    return true;
}

int LuaViews::get_field(lua_State* state) {
    auto& views = context_of<LuaViews>(state);
    lua_pushvalue(state, 2);
    const int type = lua_rawget(state, kFields);
    if (type == LUA_TNIL || views.reads_ == nullptr) {
        lua_settop(state, 2);
        return Sandbox::guarded<refuse_field>(state);
    }
    lua_pushinteger(state, views.read(whole_upvalue(state, kBase) + whole_upvalue(state, -1)));
    return 1;
}

int LuaViews::set_field_of_view(lua_State* state) {
    auto& views = context_of<LuaViews>(state);
    lua_pushvalue(state, 2);
    const int type = lua_rawget(state, kFields);
    if (type == LUA_TNUMBER && views.write(state, whole_upvalue(state, kBase) + whole_upvalue(state, -1), 3)) return 0;
    if (type == LUA_TTABLE && lua_istable(state, 3)) {
        // A list is copied into a row. It may be another row, so it is read through its metamethods.
        constexpr int kRow = 4;
        const lua_Integer size = luaL_len(state, kRow);
        const bool has_own_length = luaL_getmetafield(state, 3, "__len") != LUA_TNIL;
        if ((has_own_length ? luaL_len(state, 3) : Sandbox::length_of(state, 3)) == size) {
            for (lua_Integer place = 1; place <= size; ++place) {
                lua_geti(state, 3, place);
                lua_seti(state, kRow, place);
            }
            return 0;
        }
    }
    lua_settop(state, 3);
    return Sandbox::guarded<refuse_field>(state);
}

int LuaViews::get_place(lua_State* state) {
    auto& views = context_of<LuaViews>(state);
    const int place = place_in_row(state);
    const int size = whole_upvalue(state, kLength);
    if (place == 0 || place > size + 1 || views.reads_ == nullptr) return Sandbox::guarded<refuse_place>(state);
    // `ipairs` stops at the nil just past the end.
    if (place > size) return 0;
    lua_pushinteger(state, views.read(whole_upvalue(state, kBase) + place - 1));
    return 1;
}

int LuaViews::set_place(lua_State* state) {
    const int place = place_in_row(state);
    const bool is_in_row = place > 0 && place <= whole_upvalue(state, kLength);
    if (is_in_row && context_of<LuaViews>(state).write(state, whole_upvalue(state, kBase) + place - 1, 3)) return 0;
    return Sandbox::guarded<refuse_place>(state);
}

int LuaViews::length_of_row(lua_State* state) {
    lua_pushvalue(state, kLength);
    return 1;
}

void LuaViews::require_open() const {
    if (reads_ == nullptr) throw Mistake("a sheet or the board was kept from a move; they can be used only inside one");
}

void LuaViews::refuse_value(lua_State* state, int slot, int index) const {
    const std::string name = layout_.name_of(slot, players_);
    if (!may_write_) throw Mistake("{} cannot be changed here: opening, feature and show only read", name);
    if (kinds_[slot] == kReadsScore) require_whole(state, index, name, 0, kHighestScore);
    if (kinds_[slot] == 0) require_whole(state, index, name, -kLargestLasting, kLargestLasting);
    throw Mistake("{} cannot be changed, since dicelab keeps it", name);
}

int LuaViews::refuse_field(lua_State* state) {
    const auto& views = context_of<LuaViews>(state);
    views.require_open();
    const int base = whole_upvalue(state, kBase);
    const std::string name(text_at(state, 2).value_or(""));
    const bool is_board = base == views.layout_.board_at(views.players_);
    lua_pushvalue(state, kFields);
    const int fields = lua_gettop(state);
    const int type = push_field(state, fields, name);
    if (type == LUA_TNUMBER) views.refuse_value(state, base + whole_upvalue(state, -1), 3);
    if (type == LUA_TTABLE) {
        const Field& field = *(is_board ? views.layout_.board : views.layout_.sheet).find(name);
        throw Mistake("{} is a row, so it takes a list of {} numbers, or else a place, as in {}[1] = 0", name,
                      field.size, name);
    }
    const std::vector<std::string> names = text_keys(state, fields);
    throw Mistake("{} has no {}.{} It has {}; declare others in {}{{}}", is_board ? "the board" : "a sheet",
                  name.empty() ? describe(state, 2) : quote(name), suggestion(name, names), join(names, ", "),
                  is_board ? "board" : "sheet");
}

int LuaViews::refuse_place(lua_State* state) {
    const auto& views = context_of<LuaViews>(state);
    views.require_open();
    const int base = whole_upvalue(state, kBase);
    const int size = whole_upvalue(state, kLength);
    if (const int place = place_in_row(state); place > 0 && place <= size)
        views.refuse_value(state, base + place - 1, 3);
    const std::string first = views.layout_.name_of(base, views.players_);
    throw Mistake("the row {} has the places 1 to {}, and not {}", first.substr(0, first.rfind('[')), size,
                  describe(state, 2));
}

}  // namespace dicelab::turn
