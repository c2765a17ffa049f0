#include "strategies/turn/file/sandbox.h"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <clocale>
#include <cmath>
#include <cstdlib>
#include <ctime>

#include "base/interrupt.h"
#include "base/text.h"
#include "strategies/turn/file/embedded.h"
#include "strategies/turn/file/lua_library.h"
#include "strategies/turn/file/lua_tokens.h"
#include "strategies/turn/file/lua_values.h"

namespace dicelab::turn {
namespace {

constexpr std::size_t kMostLuaBytes = std::size_t{256} << 20;
constexpr std::size_t kLongestLuaText = std::size_t{1} << 20;
constexpr std::int64_t kMostSteps = 200'000'000;
constexpr int kStepsBetweenLooks = 200;
constexpr double kMostSeconds = 20;
constexpr std::size_t kMostPrinted = 20;

constexpr const char* kTooManySteps =
    "this ran for 200 million steps, which is the limit; it may be a loop without end";
constexpr const char* kTooLong = "working out the turn has taken 20 seconds, which is the limit; let it remember less";
constexpr const char* kTooLarge = "this needs more memory than a game file may have: 256 MB, and 1 MB for a text";

constexpr std::string_view kFileChunk = "=file";
constexpr int kHandler = 1;

double seconds_on(clockid_t clock) {
    timespec time{};
    clock_gettime(clock, &time);
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

/// Lua compares texts, changes their case and writes numbers by the locale, which a program such as Python may have
/// set. While this lives, its thread uses the plain C locale.
class PlainLocale {
  public:
    PlainLocale() {
        static const locale_t plain = newlocale(LC_ALL_MASK, "C", nullptr);
        outer_ = uselocale(plain);
    }
    ~PlainLocale() { uselocale(outer_); }
    PlainLocale(const PlainLocale&) = delete;
    PlainLocale& operator=(const PlainLocale&) = delete;

  private:
    locale_t outer_;
};

/// Lua's own `#` may give any place before a gap in a list, and which one changes from process to process. No hook sees
/// that operator, so `#x` is rewritten as `true^x`. That binds in the same way, and comes to `Sandbox::length`.
std::string with_own_length(std::string_view source) {
    std::string rewritten;
    const char* copied = source.data();
    for (const Token& token : tokens_of(source)) {
        if (token.text != "#") continue;
        rewritten.append(copied, token.text.data()).append(" true^");
        copied = token.text.data() + 1;
    }
    return rewritten.append(copied, source.data() + source.size());
}

/// Returns a place that holds a value while the next one does not. It goes by the contents alone, in logarithmic time.
lua_Integer end_of_long_list(lua_State* state, int list) {
    const auto is_filled = [&](lua_Integer place) {
        const bool has_value = lua_rawgeti(state, list, place) != LUA_TNIL;
        lua_pop(state, 1);
        return has_value;
    };
    lua_Integer filled = 0;
    lua_Integer empty = 1;
    while (empty < LUA_MAXINTEGER / 2 && is_filled(empty)) filled = std::exchange(empty, 2 * empty);
    while (empty - filled > 1) {
        const lua_Integer middle = filled + (empty - filled) / 2;
        (is_filled(middle) ? filled : empty) = middle;
    }
    return filled;
}

/// Takes `file:12: ` off the front of a message, and returns that line.
int strip_place(std::string& message) {
    const std::size_t colon = message.find(':');
    const std::size_t end = message.find(": ");
    const std::string chunk = message.substr(0, colon);
    if (end == std::string::npos || end == colon || (chunk != "file" && chunk != "prelude")) return 0;
    const auto line = to_whole(std::string_view(message).substr(colon + 1, end - colon - 1));
    if (line) message.erase(0, end + 2);
    return chunk == "file" ? static_cast<int>(line.value_or(0)) : 0;
}

}  // namespace

Sandbox::Sandbox() : began_(seconds_on(CLOCK_THREAD_CPUTIME_ID)) {
    state_ = lua_newstate(allocate, this);
    if (state_ == nullptr) throw std::bad_alloc();
    *static_cast<Sandbox**>(lua_getextraspace(state_)) = this;
    for (const luaL_Reg library : {luaL_Reg{LUA_GNAME, luaopen_base}, luaL_Reg{LUA_MATHLIBNAME, luaopen_math},
                                   luaL_Reg{LUA_STRLIBNAME, luaopen_string}, luaL_Reg{LUA_TABLIBNAME, luaopen_table}}) {
        luaL_requiref(state_, library.name, library.func, 1);
    }
    lua_settop(state_, 0);
    lua_pushcfunction(state_, note_line);
    lua_pushboolean(state_, 1);
    lua_newtable(state_);
    lua_pushcfunction(state_, length);
    set_field(state_, -2, "__pow");
    lua_pushboolean(state_, 0);
    set_field(state_, -2, "__metatable");
    lua_setmetatable(state_, -2);
    lua_pop(state_, 1);

    static const std::string prelude = with_own_length(embedded::prelude());
    luaL_loadbufferx(state_, prelude.data(), prelude.size(), "=prelude", "t");
    const std::array<luaL_Reg, 3> host{{{"note", guarded<note>}, {"is_spent", is_spent}, {nullptr, nullptr}}};
    lua_newtable(state_);
    luaL_setfuncs(state_, host.data(), 0);
    add_library_functions(state_);
    call(1, 1);
    lua_sethook(state_, watch, LUA_MASKCOUNT, kStepsBetweenLooks);
}

Sandbox::~Sandbox() { lua_close(state_); }

void* Sandbox::allocate(void* self, void* block, std::size_t old_size, std::size_t new_size) {
    Sandbox& sandbox = *static_cast<Sandbox*>(self);
    // For a new block, the old size tells what it is for.
    const bool is_text = block == nullptr && old_size == LUA_TSTRING;
    if (block == nullptr) old_size = 0;
    if (sandbox.is_limited_ && new_size > old_size) {
        const bool is_too_large = new_size > (is_text ? kLongestLuaText : kMostLuaBytes);
        if (is_too_large || sandbox.bytes_ + new_size - old_size > kMostLuaBytes) {
            // Lua now collects all its garbage and asks again. That is slow, so the very next step looks at the clock.
            lua_sethook(sandbox.state_, watch, LUA_MASKCOUNT, 1);
            return nullptr;
        }
    }
    void* moved = nullptr;
    if (new_size == 0) {
        std::free(block);
    } else if (moved = std::realloc(block, new_size); moved == nullptr) {
        return nullptr;
    }
    sandbox.bytes_ += new_size - old_size;
    return moved;
}

bool Sandbox::is_out_of_time() {
    if (std::isinf(next_look_)) return false;
    // This is asked at every call into C++, and the coarse clock is by far the quickest to read.
    const double now = seconds_on(CLOCK_MONOTONIC_COARSE);
    if (now < next_look_) return false;
    next_look_ = now + 0.05;
    return seconds_on(CLOCK_THREAD_CPUTIME_ID) - began_ > kMostSeconds;
}

void Sandbox::check_time() {
    throw_if_interrupted();
    if (is_out_of_time()) throw Mistake("{}", kTooLong);
}

void Sandbox::check_limits(std::int64_t steps, const char* too_many_steps) {
    steps_ += steps;
    if (steps_ > kMostSteps) spent_ = too_many_steps;
    if (is_out_of_time() || is_interrupted()) spent_ = kTooLong;
}

void Sandbox::spend(lua_State* state, std::int64_t steps, const char* too_many_steps) {
    Sandbox& sandbox = of(state);
    sandbox.check_limits(steps, too_many_steps);
    if (sandbox.spent_ != nullptr) throw Mistake("{}", sandbox.spent_);
}

lua_Integer Sandbox::length_of(lua_State* state, int index) {
    constexpr int kMostEntriesListed = 32;
    if (!lua_istable(state, index)) return static_cast<lua_Integer>(lua_rawlen(state, index));
    index = lua_absindex(state, index);
    int entries = 0;
    lua_Integer places = 0;
    lua_Integer last = 0;
    for (lua_pushnil(state); lua_next(state, index) != 0; lua_pop(state, 1)) {
        if (++entries > kMostEntriesListed) {
            lua_pop(state, 2);
            return end_of_long_list(state, index);
        }
        const lua_Integer place = lua_isinteger(state, -2) != 0 ? lua_tointeger(state, -2) : 0;
        places += place > 0 ? 1 : 0;
        last = std::max(last, place);
    }
    of(state).has_measured_gaps_ |= places != last;
    return last;
}

int Sandbox::length(lua_State* state) {
    const int type = lua_type(state, 2);
    if (lua_type(state, 1) != LUA_TBOOLEAN || lua_toboolean(state, 1) == 0)
        return luaL_error(state, "attempt to perform arithmetic on a boolean value");
    if (type != LUA_TTABLE && type != LUA_TSTRING)
        return luaL_error(state, "attempt to get length of a %s value", lua_typename(state, type));
    luaL_getmetafield(state, 2, "__len") != LUA_TNIL ? lua_len(state, 2) : lua_pushinteger(state, length_of(state, 2));
    return 1;
}

void Sandbox::watch(lua_State* state, lua_Debug* /*event*/) {
    Sandbox& sandbox = of(state);
    // Running out of memory calls no handler, so the line is noted beforehand.
    if (sandbox.bytes_ > kMostLuaBytes / 4) sandbox.heavy_line_ = current_line(state);
    if (sandbox.spent_ == nullptr) sandbox.check_limits(lua_gethookcount(state), kTooManySteps);
    // Past a limit, whatever runs while the error unwinds, such as a __close, must fail too.
    const int steps = sandbox.spent_ == nullptr ? kStepsBetweenLooks : 1;
    if (lua_gethookcount(state) != steps) lua_sethook(state, watch, LUA_MASKCOUNT, steps);
    if (sandbox.spent_ == nullptr) return;
    lua_pushboolean(state, 0);
    lua_error(state);
}

int Sandbox::current_line(lua_State* state) {
    constexpr int kDeepest = 20;
    lua_Debug frame;
    for (int level = 0; level < kDeepest && lua_getstack(state, level, &frame) != 0; ++level) {
        lua_getinfo(state, "Sl", &frame);
        if (frame.source == kFileChunk) return frame.currentline;
    }
    return 0;
}

int Sandbox::note_line(lua_State* state) {
    Sandbox& sandbox = of(state);
    if (sandbox.failed_line_ == 0) sandbox.failed_line_ = current_line(state);
    return 1;
}

int Sandbox::note(lua_State* state) {
    constexpr std::size_t kLongestLine = 200;
    std::vector<std::string>& printed = of(state).printed_;
    if (printed.size() < kMostPrinted) {
        printed.push_back(fmt::format("line {} prints: {}", current_line(state),
                                      printable(text_at(state, 1).value_or("").substr(0, kLongestLine))));
    }
    return 0;
}

int Sandbox::is_spent(lua_State* state) {
    lua_pushboolean(state, of(state).spent_ != nullptr ? 1 : 0);
    return 1;
}

int Sandbox::call_host(int (*function)(lua_State*)) {
    is_limited_ = false;
    int results = -1;
    try {
        if (bytes_ > 2 * kMostLuaBytes) throw Mistake("{}", kTooLarge);
        if (is_out_of_time() || is_interrupted()) spent_ = kTooLong;
        if (spent_ != nullptr) throw Mistake("{}", spent_);
        results = function(state_);
    } catch (const std::exception& error) {
        lua_settop(state_, 0);
        lua_pushstring(state_, error.what());
    }
    is_limited_ = true;
    return results;
}

void Sandbox::run_file(std::string_view text) {
    // A first line that begins with # is for the shell.
    if (text.starts_with('#')) text.remove_prefix(std::min(text.find('\n'), text.size()));
    const auto load = [&](std::string_view code) {
        const PlainLocale locale;
        lua_settop(state_, kWorld);
        return luaL_loadbufferx(state_, code.data(), code.size(), kFileChunk.data(), "t");
    };
    // The text is first loaded as it stands, so that a syntax error quotes what the file says.
    std::string code(text);
    int status = load(code);
    if (status == LUA_ERRSYNTAX) {
        // Code that was pasted from a web page is often spaced with no-break spaces.
        boost::algorithm::replace_all(code, "\u00A0", " ");
        status = load(code);
    }
    if (status == LUA_OK) status = load(with_own_length(code));
    if (status != LUA_OK) throw_failure(status);
    lua_pushvalue(state_, kWorld);
    lua_setupvalue(state_, -2, 1);
    call(0, 0);
}

void Sandbox::call(int arguments, int results) {
    const PlainLocale locale;
    steps_ = 0;
    failed_line_ = 0;
    is_limited_ = true;
    const int status = lua_pcall(state_, arguments, results, kHandler);
    is_limited_ = false;
    if (status != LUA_OK) throw_failure(status);
}

void Sandbox::throw_failure(int status) {
    constexpr std::size_t kLongestMessage = 500;
    throw_if_interrupted();
    std::string message(text_at(state_, -1).value_or("the file raised an error").substr(0, kLongestMessage));
    const int line = strip_place(message);
    if (status == LUA_ERRMEM || message == "not enough memory") message = kTooLarge;
    throw Mistake("{}", spent_ != nullptr ? spent_ : printable(message))
        .at(line != 0           ? line
            : failed_line_ != 0 ? failed_line_
                                : heavy_line_);
}

}  // namespace dicelab::turn
