// The four reference strategies of Gioul.
#pragma once

#include <cstdint>
#include <memory>

#include "sim/gioul/strategy.h"

namespace dicelab::gioul {

enum class Heuristic : std::uint8_t {
    random,  ///< any legal step, each equally likely
    rear,    ///< the highest source, then the higher number
    runner,  ///< the lowest source, then the higher number
    spread,  ///< bears off, or else holds the most points; ties as `rear`
};

std::shared_ptr<const Strategy> make_heuristic(Heuristic heuristic);

}  // namespace dicelab::gioul
