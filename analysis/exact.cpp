#include "analysis/exact.h"

#include "analysis/race/exact.h"

namespace dicelab {

ExactResult solve_matchup(const Prepared& prepared, First first) {
    if (const auto* matchup = dynamic_cast<const race::Matchup*>(prepared.matchup.get())) {
        race::require_solvable(*matchup, prepared.facts.labels);
        return race::exact_result(matchup->rules(), matchup->start(), matchup->strategies(), first);
    }
    throw InputError("{} cannot be solved exactly; simulate it with 'dicelab run'", prepared.facts.game);
}

}  // namespace dicelab
