#pragma once

#include "analysis/distill/decisions.h"
#include "strategies/gioul/variant.h"

namespace dicelab::gioul {

std::unique_ptr<const DecisionSampler> make_sampler(const Variant& variant, Resources& resources);

}  // namespace dicelab::gioul
