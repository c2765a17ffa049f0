// The opening book holds the first plays in which games played out have overruled the built-in network.
#pragma once

#include <optional>

#include "strategies/gioul/expert/network.h"
#include "strategies/goal.h"

namespace dicelab::gioul {

/// Returns `play` with the book's steps. Returns nothing unless it is an opening in the book, played for wins by the
/// built-in network of `gioul`.
std::optional<Play> book_play(const Network& network, const Play& play, const Stakes& stakes);

}  // namespace dicelab::gioul
