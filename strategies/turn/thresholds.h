#pragma once

#include "sim/turn/rules.h"

namespace dicelab::turn {

/// Returns whether a threshold has something to decide, and settles all that it does. Only the score may last.
bool has_thresholds(const Rules& rules);

/// Returns the highest threshold that differs from all higher ones.
int highest_threshold(const Rules& rules);

}  // namespace dicelab::turn
