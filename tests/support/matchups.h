// Short ways for tests to set up and play a matchup.
#pragma once

#include "sim/runner.h"
#include "strategies/registry.h"

namespace dicelab {

inline Prepared prepared(const Lineup& lineup) {
    Resources resources;
    return prepare(lineup, resources);
}

inline Tally tally_of(const Lineup& lineup, std::uint64_t sets, const Schedule& schedule = {}, Isa isa = Isa::best()) {
    return tally_sets(*prepared(lineup).matchup, schedule, {0, sets}, isa);
}

}  // namespace dicelab
