// Every distinct way in which a play can end.
#pragma once

#include <cstddef>
#include <vector>

#include "sim/gioul/play.h"

namespace dicelab::gioul {

inline constexpr std::size_t kMostEndings = 5'000'000;

struct Ending {
    Side side;
    Numbers unused;
    StepList steps;  ///< one way to get there
};

/// In the order in which `rear` would come upon them. An InputError if there are more than `most`.
std::vector<Ending> list_endings(const Play& play, std::size_t most = kMostEndings);

}  // namespace dicelab::gioul
