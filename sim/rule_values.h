// This file defines the variants of a game as `--rule NAME=VALUE` selects them.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace dicelab {

/// A rule takes one of `choices`, or a whole number from `least` to `most` if there are none.
struct RuleSpec {
    std::string name;
    std::string default_value;  ///< It is written as a user would type it.
    std::string meaning;
    std::vector<std::string> choices{};
    int least = 0;
    int most = 0;
    /// A rule that a game gained after its release is left out of results and of what bots see, unless it is changed.
    bool is_silent_at_default = false;

    std::string accepted() const;
};

/// These are the choices of a rule that is true or false.
inline const std::vector<std::string> kFlagChoices{"false", "true"};

struct RuleValue {
    std::string name;
    std::string text;
    int value = 0;  ///< This is the number, or the place among the choices.
    bool is_number = false;
};

/// Holds a value for every rule of a game, in the order of its specs.
class RuleValues {
  public:
    /// Each assignment is `NAME=VALUE`, or several separated by spaces as in the `rules` column.
    RuleValues(std::span<const RuleSpec> specs, std::span<const std::string> assignments);

    int operator[](std::string_view name) const;
    /// Returns the values. Like `text`, it leaves out the rules that are silent.
    const std::vector<RuleValue>& all() const { return values_; }

    /// Returns every rule as `name=value`, separated by spaces.
    std::string text() const;

  private:
    std::vector<RuleValue> values_;
    std::vector<RuleValue> silent_;
};

}  // namespace dicelab
