#include "sim/gioul/rules.h"

#include <map>

namespace dicelab::gioul {

const std::vector<RuleSpec>& gioul_rule_specs() {
    static const std::vector<RuleSpec> specs{
        {"pass", "all", "which rolls hand their unused numbers over", {"all", "doubles", "started-ladders", "none"}},
        {"receiver", "stops", "what the opponent does at a passed number that they cannot play", {"stops", "skips"}},
        {"ladder-play", "free", "whether a player must keep a double's later numbers playable", {"free", "most"}},
        {"doubles", "ladder", "whether a double climbs to 6-6", {"ladder", "plain"}},
        {"ladder-after", "0", "doubles are plain in each player's first N rolls", {}, 0, 100},
        {"direction", "opposite", "which way the players move round the board", {"opposite", "same"}},
        {"checkers", "15", "checkers a side", {}, 1, kMostCheckers},
    };
    return specs;
}

const std::vector<RuleSpec>& gul_bara_rule_specs() {
    static const std::vector<RuleSpec> specs = [] {
        const std::map<std::string, std::string> bulgarian{
            {"direction", "same"}, {"ladder-after", "3"}, {"pass", "started-ladders"}, {"receiver", "skips"}};
        auto changed = gioul_rule_specs();
        for (auto& spec : changed) {
            if (bulgarian.contains(spec.name)) spec.default_value = bulgarian.at(spec.name);
        }
        return changed;
    }();
    return specs;
}

Rules make_rules(const RuleValues& values) {
    return {.pass = static_cast<Pass>(values["pass"]),
            .receiver_skips = values["receiver"] == 1,
            .plays_most = values["ladder-play"] == 1,
            .ladder = values["doubles"] == 0,
            .ladder_after = values["ladder-after"],
            .direction = static_cast<Direction>(values["direction"]),
            .checkers = values["checkers"]};
}

}  // namespace dicelab::gioul
