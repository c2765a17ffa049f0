// A bot or plugin can change without any of the files that are digested, as when a module that it imports is edited. So
// a checkpoint or part keeps some of its answers, and the same questions are put to it again.
#pragma once

#include "analysis/plan.h"

namespace dicelab {

/// Has each bot and plugin of the plan play a few games against itself, apart from the processes and instances that
/// play the study. It warns in `resources` of one whose answers do not repeat.
Answers sample_answers(const Plan& plan, Resources& resources);

/// Returns a strategy that both samples have and that answered differently in them, if there is one.
std::optional<std::string> find_changed_answers(const Answers& stored, const Answers& other);

}  // namespace dicelab
