// Short ways for tests to set up and play a matchup.
#pragma once

#include "analysis/family.h"
#include "sim/runner.h"
#include "strategies/registry.h"

namespace dicelab {

inline Prepared prepared(const Lineup& lineup) {
    Resources resources;
    return prepare(lineup, resources);
}

inline std::shared_ptr<const Variant> variant_of(const Lineup& lineup) {
    Resources resources;
    return open_game(lineup.game, resources)->set_up(lineup, static_cast<int>(lineup.strategies.size()), resources);
}

/// `family` is that of the game, which is a turn game unless it is named.
inline ExactResult solve_matchup(const Prepared& game, First first, std::string_view family = "turn") {
    Resources resources;
    return analysis_of(family).solve(game, {first}, resources).result;
}

inline Tally tally_of(const Lineup& lineup, std::uint64_t sets, const Schedule& schedule = {}, Isa isa = Isa::best()) {
    return tally_sets(*prepared(lineup).matchup, schedule, {0, sets}, isa);
}

}  // namespace dicelab
