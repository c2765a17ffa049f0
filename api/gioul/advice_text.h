#pragma once

#include "analysis/gioul/advice.h"

namespace dicelab::api {

/// The board, the plays and their values, for people.
std::string describe_advice(const gioul::Play& play, const gioul::Advice& advice,
                            const gioul::AdviceSettings& settings);

/// How many games that took.
std::string describe_effort(const gioul::Advice& advice, const gioul::AdviceSettings& settings, double seconds);

}  // namespace dicelab::api
