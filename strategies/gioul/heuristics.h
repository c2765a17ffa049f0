// These are the four reference strategies of Gioul.
#pragma once

#include <cstdint>
#include <memory>

#include "sim/gioul/strategy.h"

namespace dicelab::gioul {

enum class Heuristic : std::uint8_t {
    random,  ///< Takes any legal step, each equally likely.
    rear,    ///< Takes the highest source, then the higher number.
    runner,  ///< Takes the lowest source, then the higher number.
    spread,  ///< Bears off, or else holds the most points. Ties go as for `rear`.
};

std::shared_ptr<const Strategy> make_heuristic(Heuristic heuristic);

}  // namespace dicelab::gioul
