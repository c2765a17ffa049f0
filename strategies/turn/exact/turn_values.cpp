#include "strategies/turn/exact/turn_values.h"

#include <algorithm>

namespace dicelab::turn {
namespace {

constexpr double kUnknown = std::numeric_limits<double>::quiet_NaN();

}  // namespace

double TurnValues::of_rolling(std::uint32_t node, int points) const {
    return points > most_points() ? kUnknown : rolls_[points / graph_.unit * graph_.nodes.size() + node];
}

double TurnValues::of_stopping(int points) const {
    const std::size_t row = points / graph_.unit;
    return row < stakes_.banked.size() ? stakes_.banked[row] : kUnknown;
}

double TurnValues::of(const Choice& choice, int points) const {
    if (choice.goes_on()) return of_rolling(choice.next, points + choice.gain);
    if (choice.stops()) return of_stopping(points + choice.gain);
    const std::vector<int>& penalties = graph_.penalties;
    return stakes_.busts[std::upper_bound(penalties.begin(), penalties.end(), choice.penalty) - penalties.begin()];
}

double TurnValues::counted(const Choice& choice, int points) const {
    const double value = of(choice, points);
    return std::isnan(value) ? stakes_.busts[0] : value;
}

std::size_t TurnValues::best(std::span<const Choice> choices, int points) const {
    const auto worth = [&](const Choice& choice) { return counted(choice, points); };
    double most = kForbidden;
    for (const Choice& choice : choices) most = std::max(most, worth(choice));
    const Choice* chosen = nullptr;
    for (const Choice& choice : choices) {
        if (worth(choice) >= least_as_good_as(most) && (chosen == nullptr || is_preferred(graph_, choice, *chosen)))
            chosen = &choice;
    }
    return chosen - choices.data();
}

}  // namespace dicelab::turn
