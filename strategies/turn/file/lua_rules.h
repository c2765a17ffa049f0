// This file implements `rules{...}`.
#pragma once

#include "sim/rule_values.h"
#include "strategies/turn/file/lua_values.h"

namespace dicelab::turn {

class LuaRules {
  public:
    /// Gives the file its function. `chosen` is null for the defaults, and otherwise must outlive this.
    LuaRules(lua_State* state, const RuleValues* chosen);

    /// Returns the rules, the common ones first.
    const std::vector<RuleSpec>& specs() const { return specs_; }

    /// Unless this is true, the turn is the same under all common rules.
    bool was_common_rule_read() const { return was_common_rule_read_; }

    /// Makes it an error to declare rules from now on.
    void close() { is_closed_ = true; }

  private:
    static int declare(lua_State* state);
    static int look_up(lua_State* state);

    void declare_one(lua_State* state, const std::string& key);
    void push_value(lua_State* state, std::size_t rule);

    const RuleValues* chosen_;
    std::vector<RuleSpec> specs_;
    std::vector<std::string> keys_;  // Each spec has its name here, as the file writes it.
    bool is_closed_ = false;
    bool was_common_rule_read_ = false;
};

/// Returns whether a file can write this name after a dot.
bool is_plain_name(std::string_view name);

}  // namespace dicelab::turn
