#include "strategies/turn/file/sandbox.h"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cstdlib>
#include <ctime>

#include "sim/interrupt.h"
#include "sim/text.h"
#include "strategies/turn/file/embedded.h"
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

double thread_seconds() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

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

Sandbox::Sandbox() : began_(thread_seconds()) {
    state_ = lua_newstate(allocate, this);
    if (state_ == nullptr) throw std::bad_alloc();
    *static_cast<Sandbox**>(lua_getextraspace(state_)) = this;
    for (const luaL_Reg library : {luaL_Reg{LUA_GNAME, luaopen_base}, luaL_Reg{LUA_MATHLIBNAME, luaopen_math},
                                   luaL_Reg{LUA_STRLIBNAME, luaopen_string}, luaL_Reg{LUA_TABLIBNAME, luaopen_table}}) {
        luaL_requiref(state_, library.name, library.func, 1);
    }
    lua_settop(state_, 0);
    lua_pushcfunction(state_, note_line);
    const std::string_view prelude = embedded::prelude();
    luaL_loadbufferx(state_, prelude.data(), prelude.size(), "=prelude", "t");
    const std::array<luaL_Reg, 8> host{{{"keys", guarded<list_keys>},
                                        {"next", guarded<next_in_order>},
                                        {"asks_for_address", guarded<asks_for_address>},
                                        {"unset", guarded<refuse_unset_name>},
                                        {"note", guarded<note>},
                                        {"is_spent", is_spent},
                                        {"has_own_text", has_own_text},
                                        {nullptr, nullptr}}};
    lua_newtable(state_);
    luaL_setfuncs(state_, host.data(), 0);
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
        if (is_too_large || sandbox.bytes_ + new_size - old_size > kMostLuaBytes) return nullptr;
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
    const auto now = std::chrono::steady_clock::now();
    if (now < next_look_) return false;
    next_look_ = now + std::chrono::milliseconds(50);
    return thread_seconds() - began_ > kMostSeconds;
}

void Sandbox::check_time() {
    throw_if_interrupted();
    if (is_out_of_time()) throw Mistake("{}", kTooLong);
}

void Sandbox::check_limits() {
    steps_ += kStepsBetweenLooks;
    if (steps_ > kMostSteps) spent_ = kTooManySteps;
    if (is_out_of_time() || is_interrupted()) spent_ = kTooLong;
}

void Sandbox::watch(lua_State* state, lua_Debug* /*event*/) {
    Sandbox& sandbox = of(state);
    // Running out of memory calls no handler, so the line is noted beforehand.
    if (sandbox.bytes_ > kMostLuaBytes / 4) sandbox.heavy_line_ = current_line(state);
    if (sandbox.spent_ == nullptr) sandbox.check_limits();
    if (sandbox.spent_ == nullptr) return;
    // Whatever runs while the error unwinds, such as a __close, must fail too.
    lua_sethook(state, watch, LUA_MASKCOUNT, 1);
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
        return luaL_loadbufferx(state_, code.data(), code.size(), kFileChunk.data(), "t");
    };
    int status = load(text);
    if (status == LUA_ERRSYNTAX) {
        // Code that was pasted from a web page is often spaced with no-break spaces.
        lua_pop(state_, 1);
        status = load(boost::algorithm::replace_all_copy(std::string(text), "\u00A0", " "));
    }
    if (status != LUA_OK) throw_failure(status);
    lua_pushvalue(state_, kWorld);
    lua_setupvalue(state_, -2, 1);
    call(0, 0);
}

void Sandbox::call(int arguments, int results) {
    steps_ = 0;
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
