// These functions read and write Lua's values without running any of the file's code.
#pragma once

#include "sim/turn/pool.h"
#include "strategies/turn/file/sandbox.h"

namespace dicelab::turn {

/// Returns nothing unless the value is a string.
std::optional<std::string_view> text_at(lua_State* state, int index);

/// Describes a value for a message, as in `2.5`, `the word 'two'`, `nil` or `a table`.
std::string describe(lua_State* state, int index);

/// Reads a whole number, for which 3.0 is as good as 3. Returns nothing for any other value, or past the bounds.
std::optional<int> whole_at(lua_State* state, int index, int least, int most);
/// Reads the same, or throws a Mistake about `what`.
int require_whole(lua_State* state, int index, std::string_view what, int least, int most);

Face face_at(lua_State* state, int index);
void push_face(lua_State* state, const Face& face);

/// Holds a key of a table. Keys sort in the order of a roll: numbers, then words, then false and true.
class Key {
  public:
    Key(lua_State* state, int index);

    void push(lua_State* state) const;
    friend bool operator<(const Key& a, const Key& b) { return a.order() < b.order(); }

  private:
    enum class Type : std::uint8_t { number, text, flag };

    std::tuple<Type, double, lua_Integer, std::string_view> order() const { return {type_, number_, whole_, text_}; }

    Type type_ = Type::number;
    bool is_whole_ = false;
    double number_ = 0;
    lua_Integer whole_ = 0;
    std::string text_;
};

std::vector<Key> sorted_keys(lua_State* state, int table);
/// Returns the keys that are words, sorted.
std::vector<std::string> text_keys(lua_State* state, int table);

void push_text(lua_State* state, std::string_view text);
/// Pushes a field without running metamethods, and returns its type.
int push_field(lua_State* state, int table, std::string_view name);
/// Sets a field to the value on top of the stack, which it pops.
void set_field(lua_State* state, int table, std::string_view name);

/// Pushes a function that finds `context` again through `context_of`.
void push_function(lua_State* state, lua_CFunction function, void* context);

template <class Context>
Context& context_of(lua_State* state) {
    return *static_cast<Context*>(lua_touserdata(state, lua_upvalueindex(1)));
}

}  // namespace dicelab::turn
