#pragma once

#include "analysis/distill/decisions.h"
#include "strategies/turn/variant.h"

namespace dicelab::turn {

std::unique_ptr<const DecisionSampler> make_sampler(std::shared_ptr<const Variant> variant, Resources& resources);

}  // namespace dicelab::turn
