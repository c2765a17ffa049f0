#include "strategies/race/shared_solution.h"

namespace dicelab::race {

std::shared_ptr<const Solution> shared_solution(const Rules& rules, int players, Resources& resources) {
    struct WithRules {
        WithRules(Rules its_rules, int seats)
            : rules(std::move(its_rules)), solution(Solution::optimal(rules, seats)) {}

        Rules rules;
        Solution solution;
    };
    // Only the latest is kept, since its values are far larger than the table that a strategy takes from it.
    struct Latest {
        mutable std::string key;
        mutable std::shared_ptr<const WithRules> solved;
    };
    const auto latest = resources.once<Latest>("", [] { return std::make_shared<Latest>(); });
    if (std::string key = fmt::format("{} {} {}", rules.game, rules.values.text(), players); key != latest->key) {
        latest->key.clear();
        latest->solved.reset();
        latest->solved = std::make_shared<WithRules>(rules, players);
        latest->key = std::move(key);
    }
    const Solution& solution = latest->solved->solution;
    if (solution.regret().positions > 0) resources.warn(describe(solution.regret()));
    return {latest->solved, &solution};
}

}  // namespace dicelab::race
