#include "strategies/turn/thresholds.h"

#include <algorithm>
#include <set>
#include <vector>

#include "sim/turn/strategy.h"

namespace dicelab::turn {
namespace {

/// Returns whether `threshold:` has to pick among choices that it takes for equal: two ways on with the most gain, or
/// only busts. It then takes the first, so its results rest on the order in which the file lists them.
bool leaves_threshold_to_order(const Rules& rules, const Offer& offer) {
    const PlainChoices plain(offer);
    if (plain.way_on == nullptr) return plain.stop == nullptr && offer.size() > 1;
    std::set<int> gains;
    return std::any_of(offer.begin(), offer.end(), [&](const Choice& choice) {
        // The target may forbid the higher gains.
        const bool can_be_taken = choice.goes_on() && (rules.overshoot_busts || choice.gain == plain.way_on->gain);
        return can_be_taken && !gains.insert(choice.gain).second;
    });
}

}  // namespace

bool has_thresholds(const Rules& rules) {
    const Graph& graph = *rules.graph;
    bool decides = false;
    std::vector<bool> is_met(graph.nodes.size());
    for (std::vector<std::uint32_t> waiting{Graph::kOpening}; !waiting.empty();) {
        const std::uint32_t node = waiting.back();
        waiting.pop_back();
        if (is_met[node]) continue;
        is_met[node] = true;
        for (const Branch& branch : graph.nodes[node].branches) {
            const Offer& offer = graph.offers[branch.offer];
            if (leaves_threshold_to_order(rules, offer)) return false;
            const PlainChoices plain(offer);
            decides |= plain.stop != nullptr && plain.way_on != nullptr;
            for (const Choice& choice : offer) {
                if (&choice == plain.way_on || (choice.goes_on() && rules.overshoot_busts))
                    waiting.push_back(choice.next);
            }
        }
    }
    return decides && !rules.lowest_wins;
}

int highest_threshold(const Rules& rules) {
    return std::min(rules.graph->most_points.value_or(kLargestAmount), rules.is_race() ? rules.target : kLargestAmount);
}

}  // namespace dicelab::turn
