#pragma once

#include <functional>

#include "sim/gioul/play.h"

namespace dicelab::gioul {

/// Visits the first `most` endings, and stops at the next. Returns how many it has met.
std::size_t search_endings(const Play& play, const std::function<void(const Play&)>& visit, std::size_t most);

/// Whether the play can end in more than one way.
bool has_choice(const Play& play);

}  // namespace dicelab::gioul
