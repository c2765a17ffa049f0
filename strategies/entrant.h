// An entrant is a strategy as the user typed it: [LABEL=]KIND[:ARGUMENTS].
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace dicelab {

struct Guest;

/// These are the strategies that the calling program brings, by the names that a lineup gives them.
using Guests = std::map<std::string, std::shared_ptr<const Guest>>;

struct Entrant {
    std::string label;
    std::size_t kind = 0;  ///< This is its place among the game's kinds.
    std::optional<std::string> arguments;
    std::string text;                      ///< This leaves out the label.
    std::shared_ptr<const Guest> guest{};  ///< This is set if the calling program answers for it.

    /// Returns the arguments, or throws an InputError that shows `example` if there are none.
    const std::string& required_arguments(std::string_view example) const;

    /// Throws an InputError if there are arguments.
    void require_no_arguments() const;
};

Entrant parse_entrant(std::string_view text, std::string_view game, std::span<const std::string> kinds);

}  // namespace dicelab
