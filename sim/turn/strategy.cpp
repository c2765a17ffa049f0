#include "sim/turn/strategy.h"

namespace dicelab::turn {
namespace {

/// A turn's points come in units, so amounts that take as many units to reach play alike.
int units_to_reach(const Rules& rules, int points) {
    return points == kNoLimit ? -1 : (std::max(0, points) + rules.graph->unit - 1) / rules.graph->unit;
}

}  // namespace

void Strategy::add_to_outlook(const Rules& rules, const Standing& standing, Outlook& outlook) const {
    const Sight seen = sight().value();
    outlook.push_back(standing.is_last_turn ? 1 : 0);
    if (seen.catches_up) {
        const int to_survive = points_to_survive(rules, standing);
        outlook.push_back(units_to_reach(rules, to_survive));
        if (rules.is_race())
            outlook.push_back(units_to_reach(rules, std::max(to_survive, rules.target - standing.score())));
    }
    if (seen.only_lead) {
        outlook.push_back(standing.score() - best_opponent(rules, standing));
    } else {
        if (seen.own_score) outlook.push_back(standing.score());
        if (seen.leader) outlook.push_back(best_opponent(rules, standing));
    }
    if (seen.round) outlook.push_back(standing.round_number());
}

Outlook outlook_of(const Strategy& strategy, const Rules& rules, const Standing& standing) {
    const Limits limits(rules, standing.score());
    Outlook outlook{limits.least_bank, limits.most_points / rules.graph->unit,
                    units_to_reach(rules, limits.winning_points)};
    strategy.add_to_outlook(rules, standing, outlook);
    return outlook;
}

PlainChoices::PlainChoices(std::span<const Choice> choices) {
    for (const Choice& choice : choices) {
        if (choice.kind == Choice::Kind::bust) continue;
        const Choice*& best = choice.stops() ? stop : way_on;
        if (best == nullptr || choice.gain > best->gain) best = &choice;
    }
}

}  // namespace dicelab::turn
