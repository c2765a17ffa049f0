#include "analysis/exact.h"

#include "analysis/families.h"

namespace dicelab {

ExactResult solve_matchup(const Prepared& prepared, First first) {
    const Solver solver = solver_of(prepared.matchup->family());
    if (solver == nullptr)
        throw InputError("{} cannot be solved exactly; simulate it with 'dicelab run'", prepared.facts.game);
    return solver(prepared, first);
}

}  // namespace dicelab
