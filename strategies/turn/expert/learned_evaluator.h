#pragma once

#include <memory>

#include "strategies/evaluator.h"
#include "strategies/turn/expert/knowledge.h"

namespace dicelab::turn {

/// Returns the evaluator that judges by this knowledge. Its games are played out by the expert in every seat.
std::unique_ptr<const Evaluator> make_evaluator(std::shared_ptr<const Knowledge> knowledge);

}  // namespace dicelab::turn
