// This file turns an expression as users write it into checked tokens in one spelling, with a space after each.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace dicelab {

inline constexpr std::size_t kLongestExpression = 2000;
inline constexpr std::size_t kDeepestExpression = 50;

inline const std::vector<std::string> kExpressionFunctions{"abs", "ceil", "exp",   "floor", "log",
                                                           "max", "min",  "round", "sign",  "sqrt"};

/// `not x` becomes a call of this function.
inline constexpr const char* kNotFunction = "negation";

/// `c ? a : b` becomes `c # 0 ? a : b`. The mark means nothing, and is part of the released spelling.
inline constexpr const char* kConditionOperator = "#";

struct Translation {
    std::string text;
    std::vector<bool> uses;  ///< This says for each variable whether the expression uses it.
};

/// Throws an InputError for what is easily written with another meaning in mind, for unknown names, and past the
/// limits.
Translation translate_expression(std::string_view text, std::span<const std::string> variables);

}  // namespace dicelab
