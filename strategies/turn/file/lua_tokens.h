// This file splits Lua source into tokens, for the few things that cannot be seen or changed while it runs.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace dicelab::turn {

struct Token {
    enum class Kind : std::uint8_t { name, literal, symbol };

    Kind kind;
    std::string_view text;  ///< This lies within the source.
    int line;
};

/// Splits source that Lua accepts. Comments are left out, and a keyword counts as a name.
std::vector<Token> tokens_of(std::string_view source);

}  // namespace dicelab::turn
