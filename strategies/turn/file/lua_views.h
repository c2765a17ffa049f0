// Views are what a move gets as `me`, `others` and `board`. They record what it reads and writes.
#pragma once

#include "sim/turn/referee.h"
#include "strategies/turn/file/lua_values.h"

namespace dicelab::turn {

class LuaViews {
  public:
    /// The layout must outlive the views.
    LuaViews(lua_State* state, const Layout& layout, int players);

    /// Pushes the three arguments of a move, which show these numbers until `end`. The reads go to `reads`.
    void begin(std::span<const int> numbers, bool may_write, std::vector<SlotValue>& reads);

    /// Gives the answer what was written, and which of dicelab's own numbers were used.
    void end(Answer& answer);

    /// Returns the place in playing order of the player whose view is at `index`, or none if it is no such view.
    static std::optional<int> place_of_sheet(lua_State* state, int index);

  private:
    enum Use : std::uint8_t { kUnused, kRead, kWritten };

    void push_view(const Part& part, int base, int place);
    void push_row(const Field& field, int base);
    void set_closure(const char* event, lua_CFunction function, int base, int third);

    int read(int slot) {
        if (uses_[slot] == kUnused) {
            uses_[slot] = kRead;
            reads_->push_back({slot, numbers_[slot]});
        }
        return numbers_[slot];
    }

    /// Writes the value at `index`. Returns false, and leaves the slot, if that may not be done.
    bool write(lua_State* state, int slot, int index);

    // These run inside Lua, and hold nothing that needs a destructor. They leave errors to the guarded ones below.
    static int get_field(lua_State* state);
    static int set_field_of_view(lua_State* state);
    static int get_place(lua_State* state);
    static int set_place(lua_State* state);
    static int length_of_row(lua_State* state);
    static int refuse_field(lua_State* state);
    static int refuse_place(lua_State* state);
    void require_open() const;
    [[noreturn]] void refuse_value(lua_State* state, int slot, int index) const;

    lua_State* state_;
    const Layout& layout_;
    int players_;
    std::vector<int> views_;  // These are references to the sheets in playing order, and then to the board.

    std::vector<int> numbers_;
    std::vector<Use> uses_;
    std::vector<std::uint8_t> kinds_;  // Each slot has the bit of `Reads` that it stands for, or 0.
    std::vector<int> written_;
    std::vector<SlotValue>* reads_ = nullptr;  // This is null outside a move.
    bool may_write_ = false;
};

}  // namespace dicelab::turn
