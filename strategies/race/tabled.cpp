#include "strategies/race/tabled.h"

namespace dicelab::race {
namespace {

std::optional<int> threshold_of(const StopTable& table, const Rules& rules) {
    int threshold = 1;
    while (threshold <= rules.choices(0) && !(rules.can_hold(threshold) && table.stops(0, threshold))) ++threshold;
    for (std::size_t position = 0; position < table.positions(); ++position) {
        const int choices = rules.choices(rules.unit * static_cast<int>(position % rules.goal()));
        for (int units = 1; units <= choices; ++units) {
            if (rules.can_hold(units) && table.stops(position, units) != (units >= threshold)) return std::nullopt;
        }
    }
    return threshold;
}

}  // namespace

Tabled::Tabled(StopTable table, const Rules& rules)
    : table_(std::move(table)), threshold_(threshold_of(table_, rules)) {}

}  // namespace dicelab::race
