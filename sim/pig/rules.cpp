#include "sim/pig/rules.h"

namespace dicelab::pig {

const std::vector<RuleSpec>& rule_specs() {
    static const std::vector<RuleSpec> specs{{"target", "100", "points needed to win", {}, 1, 1000}};
    return specs;
}

race::Rules make_rules(const RuleValues& values) {
    race::Rules rules{
        .game = "pig", .values = values, .target = values["target"], .advances = {}, .run_is_units = false};
    for (int points = 0; points < rules.target; ++points) {
        auto& rolls = rules.advances.emplace_back();
        for (int face = kBustFace + 1; face <= 6; ++face) rolls.push_back({points + face, 1.0 / 6});
    }
    return rules;
}

}  // namespace dicelab::pig
