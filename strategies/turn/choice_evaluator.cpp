#include "strategies/turn/choice_evaluator.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <tuple>

namespace dicelab::turn {

std::vector<RatedPlay> ChoiceEvaluator::candidates(const dicelab::State& state, std::size_t most,
                                                   Effort /*effort*/) const {
    const std::uint32_t best = state.is_stuck() ? 0 : best_choice(state);
    std::vector<RatedPlay> all;
    for (std::uint32_t place = 0; place < state.move_count(); ++place) all.push_back({{place}, value(state, {place})});
    std::ranges::stable_sort(all, std::greater(), [&](const RatedPlay& rated) {
        const bool is_known = !std::isnan(rated.value.win);
        return std::tuple(rated.play[0] == best, is_known, is_known ? rated.value.win : 0);
    });
    all.resize(std::min(most, all.size()));
    return all;
}

}  // namespace dicelab::turn
