// A strategy as the user typed it: [LABEL=]KIND[:ARGUMENTS].
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace dicelab {

struct Entrant {
    std::string label;
    std::size_t kind = 0;  ///< its place among the game's kinds
    std::optional<std::string> arguments;
    std::string text;       ///< without the label
    bool is_added = false;  ///< `text` names one of the AddedStrategies

    /// The arguments, or an InputError that shows `example` if there are none.
    const std::string& required_arguments(std::string_view example) const;

    /// An InputError if there are arguments.
    void require_no_arguments() const;
};

Entrant parse_entrant(std::string_view text, std::string_view game, std::span<const std::string> kinds);

}  // namespace dicelab
