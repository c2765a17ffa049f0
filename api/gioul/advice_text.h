#pragma once

#include "analysis/advice.h"
#include "sim/gioul/state.h"

namespace dicelab::api {

/// Shows a person the board, the plays and their values.
std::string describe_advice(const gioul::State& state, const Advice& advice, const AdviceSettings& settings);

}  // namespace dicelab::api
