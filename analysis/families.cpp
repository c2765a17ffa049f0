// The list of families, and the one place in this layer that names them.
#include "analysis/families.h"

#include "analysis/gioul/solver.h"
#include "analysis/turn/exact.h"

namespace dicelab {

Solver solver_of(std::string_view family) {
    static const std::map<std::string_view, Solver> solvers{{gioul::kFamily, gioul::solve_prepared},
                                                            {turn::kFamily, turn::solve_prepared}};
    const auto found = solvers.find(family);
    return found == solvers.end() ? nullptr : found->second;
}

}  // namespace dicelab
