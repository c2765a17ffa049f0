// This file makes real dice faces for replays.
#pragma once

#include <string_view>
#include <vector>

#include "sim/run_for_it/chains.h"

namespace dicelab::run_for_it {

using Faces = std::vector<int>;

/// Returns rolls for a turn that is played to its end and follows `chain`. Each roll is drawn until it fits, so
/// together with the draw of the chain they are fair dice.
std::vector<Faces> faces_for(Chain chain, Retry retry, DieRoller& roller);

/// Reads rolls like `1-2-3-5-5-6 1-3-4`.
std::vector<Faces> parse_rolls(std::string_view text);

std::string to_text(const Faces& faces);

}  // namespace dicelab::run_for_it
