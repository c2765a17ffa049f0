#pragma once

#include "analysis/distill/decisions.h"
#include "sim/turn/rules.h"

namespace dicelab::turn {

/// Returns what a simple rule of this form may look at: the scores, the turn's memory, and the file's own numbers.
std::vector<RuleTerm> rule_terms(const Rules& rules, int players, RuleForm form);

}  // namespace dicelab::turn
