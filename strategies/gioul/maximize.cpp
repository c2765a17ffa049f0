#include "strategies/gioul/maximize.h"

#include "strategies/gioul/lane_maximize.h"

namespace dicelab::gioul {

Maximize::Maximize(const std::string& text) : expression_(text, features()) {
    for (const Isa isa : Isa::available()) lanes_[isa.target()] = make_lane_maximize(expression_, isa);
}

}  // namespace dicelab::gioul
