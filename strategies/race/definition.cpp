#include "strategies/race/definition.h"

#include "sim/text.h"
#include "strategies/race/reference.h"

namespace dicelab::race {
namespace {

constexpr int kHighestThreshold = 100'000;

std::shared_ptr<const Strategy> threshold(const Request<Rules>& request) {
    const Entrant& entrant = request.entrant;
    const int points = parse_whole("the points in " + quote(entrant.text), entrant.required_arguments("threshold:15"),
                                   0, kHighestThreshold);
    if (const int unit = request.rules->unit; points % unit != 0) {
        request.workshop.warn(
            fmt::format("threshold:{} counts points, not dice. A die is worth {}, so it plays as threshold:{}", points,
                        unit, (points / unit + 1) * unit));
    }
    return make_threshold(points, *request.rules);
}

std::shared_ptr<const Strategy> random(const Request<Rules>& request) {
    request.entrant.require_no_arguments();
    return make_random();
}

}  // namespace

std::vector<Kind<Rules, Strategy>> kinds() {
    return {
        {{"threshold:P", "stops when the turn is worth P points or more"}, threshold},
        {{"random", "stops when a fair coin says so"}, random},
    };
}

}  // namespace dicelab::race
