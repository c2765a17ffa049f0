// A sandbox is a Lua state in which a stranger's file can do nothing but compute, and that only for so long.
#pragma once

#include <limits>
#include <lua.hpp>
#include <optional>
#include <string>
#include <vector>

#include "base/errors.h"

namespace dicelab::turn {

/// A Mistake says what is wrong in a game file. Whoever knows the file's name and the question makes an InputError of
/// it.
class Mistake : public std::runtime_error {
  public:
    template <class... Args>
    explicit Mistake(fmt::format_string<Args...> cause, Args&&... args)
        : std::runtime_error(fmt::format(cause, std::forward<Args>(args)...)) {}

    Mistake at(int its_line) const {
        Mistake placed = *this;
        if (line == 0) placed.line = its_line;
        return placed;
    }

    int line = 0;  ///< This is 0 if the line is not known.
};

/// Calls `read`, and gives a Mistake from it this line unless it has one.
template <class Read>
auto at_line(int line, Read read) {
    try {
        return read();
    } catch (const Mistake& mistake) {
        throw mistake.at(line);
    }
}

class Sandbox {
  public:
    /// Afterwards the table of the file's global names is at `kWorld` on the stack, where it stays.
    Sandbox();
    ~Sandbox();
    Sandbox(const Sandbox&) = delete;
    Sandbox& operator=(const Sandbox&) = delete;

    static constexpr int kWorld = 2;

    lua_State* state() const { return state_; }

    void run_file(std::string_view text);
    /// Calls a function as lua_call does, but within the limits. An error is thrown as a Mistake.
    void call(int arguments, int results);
    /// Throws a Mistake if all calls together have taken too long.
    void check_time();

    /// Lifts that limit, which is for loading a game. Each call still has its limits on steps and memory.
    void lift_time_limit() { next_look_ = std::numeric_limits<double>::infinity(); }

    /// Returns whether a call has passed a limit. Every later one then fails.
    bool has_passed_limit() const { return spent_ != nullptr; }

    const std::vector<std::string>& printed() const { return printed_; }

    /// Counts the steps of a guarded function. It throws a Mistake past the limits, with that text for too many steps.
    static void spend(lua_State* state, std::int64_t steps, const char* too_many_steps);

    /// Returns what `#` gives for a text or a table, without metamethods. A short list with gaps has the length of its
    /// last place.
    static lua_Integer length_of(lua_State* state, int index);
    /// Returns whether the length of a short list with gaps has been taken.
    bool has_measured_gaps() const { return has_measured_gaps_; }

    /// Returns the line of the file that is running, or 0 if none is.
    static int current_line(lua_State* state);

    /// Lua's errors leave by longjmp, past destructors. So a C++ function is called through this: it fails by throwing,
    /// and must use only the raw parts of Lua's interface, for which memory is not refused meanwhile.
    template <int (*kFunction)(lua_State*)>
    static int guarded(lua_State* state) {
        const int results = of(state).call_host(kFunction);
        return results >= 0 ? results : lua_error(state);
    }

  private:
    static Sandbox& of(lua_State* state) { return **static_cast<Sandbox**>(lua_getextraspace(state)); }
    static void* allocate(void* self, void* block, std::size_t old_size, std::size_t new_size);
    static void watch(lua_State* state, lua_Debug* event);
    static int length(lua_State* state);
    static int note_line(lua_State* state);
    static int note(lua_State* state);
    static int is_spent(lua_State* state);

    /// Returns the number of results. It is negative if the function threw, and the message is then on the stack.
    int call_host(int (*function)(lua_State*));
    void check_limits(std::int64_t steps, const char* too_many_steps);
    bool is_out_of_time();
    [[noreturn]] void throw_failure(int status);

    lua_State* state_ = nullptr;
    std::size_t bytes_ = 0;
    bool is_limited_ = false;  // This is set while the file's own code is running.
    std::int64_t steps_ = 0;   // This counts the steps of the present call.
    const char* spent_ = nullptr;
    int failed_line_ = 0;
    int heavy_line_ = 0;
    bool has_measured_gaps_ = false;
    double began_;          // This is in CPU seconds of this thread.
    double next_look_ = 0;  // This is in seconds of the wall clock.
    std::vector<std::string> printed_;
};

}  // namespace dicelab::turn
