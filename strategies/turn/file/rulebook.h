// A rulebook is a game file, ready to be asked.
#pragma once

#include <deque>
#include "strategies/turn/file/lua_choices.h"
#include "strategies/turn/file/lua_dice.h"
#include "strategies/turn/file/lua_layout.h"
#include "strategies/turn/file/lua_rolls.h"
#include "strategies/turn/file/lua_rules.h"
#include "strategies/turn/file/lua_views.h"

namespace dicelab::turn {

/// This is a place on the stack, above the sandbox's. The list that `choices` gave last lies above it.
inline constexpr int kTurnMetatable = Sandbox::kWorld + 1;

/// Every fault of the file is thrown as a Mistake.
class Rulebook {
  public:
    /// Runs the file. `chosen` is null for the default rules, and otherwise must outlive this.
    Rulebook(std::string_view text, const RuleValues* chosen);

    const std::string& summary() const { return summary_; }
    const LuaRules& rules() const { return rules_; }
    const std::vector<std::string>& memory_names() const { return memory_names_; }
    const Memory& opening() const { return opening_; }
    const std::vector<std::string>& printed() const { return sandbox_.printed(); }

    /// Returns the handfuls that a turn rolls. They refer to dice that the rulebook keeps.
    std::vector<Handful> dice(const Memory& memory);
    /// `question` is the caller's own number, which `stray_word` gives back.
    std::vector<Offered> choices(const Memory& memory, const Pool& pool, std::size_t roll, std::size_t question);

    // The rest is for a game with a sheet or a board. rulebook_moves.cpp has it.

    const LuaLayout& declared() const { return declared_; }

    /// Makes the views for so many players.
    void seat(int players);
    bool is_spent() const { return sandbox_.has_passed_limit(); }
    void lift_time_limit() { sandbox_.lift_time_limit(); }

    /// Returns a reference to the function of a move in the list that `choices` gave last.
    int hold_move(int item);
    void release(int reference) { luaL_unref(state_, LUA_REGISTRYINDEX, reference); }

    /// Returns bytes that two moves share if they have the same code and see the same values outside it.
    std::string signature_of(int reference);

    /// Each of these runs a function on the numbers, and gives `answer` what it read and wrote.
    std::optional<Offered> run_move(int reference, const Memory& memory, std::span<const int> numbers,
                                    std::vector<SlotValue>& reads, Answer& answer);
    Memory run_opening(std::span<const int> numbers, std::vector<SlotValue>& reads, Answer& answer);
    double run_feature(std::size_t feature, std::span<const int> numbers, std::vector<SlotValue>& reads,
                       Answer& answer);
    std::string run_picture(std::span<const int> numbers);

    /// Returns the line at which a function begins.
    int line_of(int reference);

    bool has_measured_gaps() const { return sandbox_.has_measured_gaps(); }
    int line_of_dice() const { return dice_.line; }
    int line_of_choices() const { return choices_.line; }

    /// Returns, once all is asked, what is likely a slip but need not be. Each follows the file's name in a sentence.
    std::vector<std::string> doubts(std::string_view text) const;

    /// Returns, once all is asked, the mistake and the question for any word that was counted but is on no die.
    std::optional<std::pair<Mistake, std::size_t>> stray_word() const;

  private:
    struct Function {
        int reference = 0;
        int line = 0;
        int last_line = 0;
        std::vector<std::string> parameters{};
    };

    static int refuse_unknown_memory(lua_State* state);

    void read_summary();
    void read_opening();
    std::pair<std::vector<std::string>, Memory> read_memory();
    void call_on_views(int reference, std::span<const int> numbers, bool may_write, std::vector<SlotValue>& reads);
    Function find_function(const char* name, const char* example);
    void push_turn(const Memory& memory);

    Sandbox sandbox_;
    lua_State* state_ = sandbox_.state();
    LuaRules rules_;
    LuaDice dice_made_{state_};
    LuaRolls rolls_{state_};
    LuaChoices offered_{state_};
    LuaLayout declared_{state_};
    // Lua may still hold views that were made earlier, so all are kept. The last ones are in use.
    std::deque<LuaViews> views_;
    int opening_function_ = LUA_NOREF;
    std::string summary_;
    std::vector<std::string> memory_names_;
    Memory opening_;
    Function dice_;
    Function choices_;
};

}  // namespace dicelab::turn
