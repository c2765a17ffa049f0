// The variants of a game as `--rule NAME=VALUE` selects them.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace dicelab {

/// A rule takes one of `choices`, or a whole number from `least` to `most` if there are none.
struct RuleSpec {
    std::string name;
    std::string standard;  ///< the default, as typed
    std::string meaning;
    std::vector<std::string> choices{};
    int least = 0;
    int most = 0;

    std::string accepted() const;
};

struct RuleValue {
    std::string name;
    std::string text;
    int value = 0;  ///< the number, or the place among the choices
    bool is_number = false;
};

/// A value for every rule of a game, in the order of its specs.
class RuleValues {
  public:
    /// Each assignment is `NAME=VALUE`, or several separated by spaces as in the `rules` column.
    RuleValues(std::span<const RuleSpec> specs, std::span<const std::string> assignments);

    int operator[](std::string_view name) const;
    const std::vector<RuleValue>& all() const { return values_; }

    /// Every rule as `name=value`, separated by spaces.
    std::string text() const;

  private:
    std::vector<RuleValue> values_;
};

}  // namespace dicelab
