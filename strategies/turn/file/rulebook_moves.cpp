// This is the part of a rulebook that runs the functions of a game with a sheet or a board.
#include <cmath>

#include "base/text.h"
#include "strategies/turn/file/rulebook.h"

namespace dicelab::turn {
namespace {

int append_code(lua_State* /*state*/, const void* bytes, std::size_t size, void* text) {
    static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), size);
    return 0;
}

/// Adds the value on top of the stack to a signature, and pops it.
void sign_value(lua_State* state, std::string& signature) {
    const int type = lua_type(state, -1);
    if (type == LUA_TNUMBER) {
        signature += lua_isinteger(state, -1) != 0 ? fmt::format("i{};", lua_tointeger(state, -1))
                                                   : fmt::format("n{};", lua_tonumber(state, -1));
    } else if (const auto text = text_at(state, -1)) {
        signature += fmt::format("t{}:{}", text->size(), *text);
    } else if (type == LUA_TNIL || type == LUA_TBOOLEAN) {
        signature += fmt::format("b{}{}", type, lua_toboolean(state, -1));
    } else {
        // The value is kept for good, so that no other gets its address.
        signature += fmt::format("a{};", lua_topointer(state, -1));
        lua_pushvalue(state, -1);
        lua_pushboolean(state, 1);
        lua_rawset(state, LUA_REGISTRYINDEX);
    }
    lua_pop(state, 1);
}

}  // namespace

void Rulebook::seat(int players) {
    lua_settop(state_, kTurnMetatable);
    views_.emplace_back(state_, declared_.layout, players);
}

int Rulebook::hold_move(int item) {
    lua_settop(state_, kTurnMetatable + 1);
    at_line(choices_.line, [&] { LuaChoices::push_function_of_move(state_, item); });
    return luaL_ref(state_, LUA_REGISTRYINDEX);
}

std::string Rulebook::signature_of(int reference) {
    std::string signature;
    lua_rawgeti(state_, LUA_REGISTRYINDEX, reference);
    lua_dump(state_, append_code, &signature, 1);
    if (lua_iscfunction(state_, -1) != 0) signature = fmt::format("{}", lua_topointer(state_, -1));
    for (int place = 1; lua_getupvalue(state_, -1, place) != nullptr; ++place) sign_value(state_, signature);
    // `choices` may have left something in a global name.
    for (lua_pushnil(state_); lua_next(state_, Sandbox::kWorld) != 0;)
        lua_isfunction(state_, -1) ? lua_pop(state_, 1) : sign_value(state_, signature);
    lua_pop(state_, 1);
    return signature;
}

int Rulebook::line_of(int reference) {
    lua_Debug facts;
    lua_rawgeti(state_, LUA_REGISTRYINDEX, reference);
    lua_getinfo(state_, ">S", &facts);
    return std::max(0, facts.linedefined);
}

/// The function's one result is then on top of the stack. The last list of choices stays below it.
void Rulebook::call_on_views(int reference, std::span<const int> numbers, bool may_write,
                             std::vector<SlotValue>& reads) {
    lua_settop(state_, kTurnMetatable + 1);
    lua_rawgeti(state_, LUA_REGISTRYINDEX, reference);
    views_.back().begin(numbers, may_write, reads);
    sandbox_.call(3, 1);
}

std::optional<Offered> Rulebook::run_move(int reference, const Memory& memory, std::span<const int> numbers,
                                          std::vector<SlotValue>& reads, Answer& answer) {
    try {
        call_on_views(reference, numbers, true, reads);
        std::optional<Offered> offered = offered_.read_answer(state_, memory, memory_names_);
        answer.is_allowed = offered.has_value();
        views_.back().end(answer);
        return offered;
    } catch (const Mistake& mistake) {
        throw mistake.at(line_of(reference));
    }
}

Memory Rulebook::run_opening(std::span<const int> numbers, std::vector<SlotValue>& reads, Answer& answer) {
    return at_line(line_of(opening_function_), [&] {
        call_on_views(opening_function_, numbers, false, reads);
        views_.back().end(answer);
        auto [names, memory] = read_memory();
        if (names != memory_names_)
            throw Mistake("opening must return the same names every time: first it had {}, and now it has {}",
                          memory_names_.empty() ? "none" : join(memory_names_, ", "),
                          names.empty() ? "none" : join(names, ", "));
        return memory;
    });
}

double Rulebook::run_feature(std::size_t feature, std::span<const int> numbers, std::vector<SlotValue>& reads,
                             Answer& answer) {
    const int reference = declared_.features[feature];
    return at_line(line_of(reference), [&]() -> double {
        call_on_views(reference, numbers, false, reads);
        views_.back().end(answer);
        if (lua_isboolean(state_, -1)) return lua_toboolean(state_, -1);
        if (lua_type(state_, -1) != LUA_TNUMBER || !std::isfinite(lua_tonumber(state_, -1)))
            throw Mistake("the feature {} must return a number, not {}", declared_.layout.features[feature],
                          describe(state_, -1));
        return lua_tonumber(state_, -1);
    });
}

std::string Rulebook::run_picture(std::span<const int> numbers) {
    constexpr std::size_t kLongestPicture = 10'000;
    return at_line(line_of(declared_.picture), [&] {
        std::vector<SlotValue> reads;
        Answer unused;
        call_on_views(declared_.picture, numbers, false, reads);
        views_.back().end(unused);
        const auto text = text_at(state_, -1);
        if (!text || text->size() > kLongestPicture)
            throw Mistake("show must return text of up to {} letters, not {}", with_commas(kLongestPicture),
                          text ? "a longer one" : describe(state_, -1));
        std::string picture;
        for (const std::string_view line :
             split(text->ends_with('\n') ? text->substr(0, text->size() - 1) : *text, "\n"))
            picture += printable(line) + "\n";
        return picture;
    });
}

}  // namespace dicelab::turn
