#include "strategies/turn/exact/turn_values.h"

#include <algorithm>
#include <boost/container/small_vector.hpp>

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

double TurnValues::mean_points_after(const Choice& choice, int points) const {
    const Circuit& circuit = *turn_.circuit;
    const std::size_t row = (points + choice.gain) / graph_.unit;
    if (turn_.points.empty() || std::cmp_greater_equal(row, turn_.rows())) return 0;
    const std::vector<int>& penalties = graph_.penalties;
    const std::size_t cell =
        choice.goes_on() ? circuit.cell_of_node[choice.next]
        : choice.stops() ? circuit.stop
                         : circuit.first_bust + (std::upper_bound(penalties.begin(), penalties.end(), choice.penalty) -
                                                 penalties.begin());
    return turn_.points[row * circuit.width + cell];
}

std::size_t TurnValues::best(std::span<const Choice> choices, int points) const {
    const auto worth = [&](const Choice& choice) { return counted(choice, points); };
    double most = kForbidden;
    for (const Choice& choice : choices) most = std::max(most, worth(choice));
    boost::container::small_vector<const Choice*, 8> equals;
    for (const Choice& choice : choices) {
        if (worth(choice) >= least_as_good_as(most)) equals.push_back(&choice);
    }
    std::sort(equals.begin(), equals.end(),
              [&](auto a, auto b) { return is_preferred(graph_, *a, *b) || (!is_preferred(graph_, *b, *a) && a < b); });
    const Choice* chosen = equals.at(0);
    for (const Choice* other : equals) {
        if (other != chosen && mean_points_after(*chosen, points) < points_to_beat(mean_points_after(*other, points)))
            chosen = other;
    }
    return chosen - choices.data();
}

}  // namespace dicelab::turn
