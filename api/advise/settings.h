// These options say how advice that is only an estimate is played out, in any game.
#pragma once

#include "analysis/advice.h"
#include "api/arguments.h"

namespace dicelab::api {

inline constexpr int kMostCandidates = 50;

Options advice_options();
AdviceSettings read_advice_settings(const Arguments& arguments);

}  // namespace dicelab::api
