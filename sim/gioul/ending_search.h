#pragma once

#include <functional>

#include "sim/gioul/play.h"

namespace dicelab::gioul {

/// Returns whether two ways to make one play leave the same side and the same numbers.
inline bool end_alike(const Play& a, const Play& b) { return a.mine() == b.mine() && a.numbers() == b.numbers(); }

/// Visits the first `most` endings, and stops at the next. Returns how many it has met.
std::size_t search_endings(const Play& play, const std::function<void(const Play&)>& visit, std::size_t most);

/// Returns whether the play can end in more than one way.
bool has_choice(const Play& play);

}  // namespace dicelab::gioul
