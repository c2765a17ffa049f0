#include "strategies/race/definition.h"

#include "sim/text.h"
#include "strategies/race/reference.h"
#include "strategies/race/solution.h"
#include "strategies/race/tabled.h"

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

std::shared_ptr<const Strategy> optimal(const Request<Rules>& request) {
    request.entrant.require_no_arguments();
    const Solution solution = Solution::optimal(*request.rules, request.players);
    if (const Regret& regret = solution.regret(); regret.positions > 0) {
        request.workshop.warn(
            fmt::format("best replies cycle at {} positions, where optimal takes the choices of least regret; "
                        "the largest regret is {:.2e} in win chance, at {}",
                        regret.positions, regret.largest, to_text(regret.where)));
    }
    return std::make_shared<Tabled>(solution.table());
}

}  // namespace

std::vector<Kind<Rules, Strategy>> kinds() {
    return {
        {{"threshold:P", "stops when the turn is worth P points or more"}, threshold},
        {{"random", "stops when a fair coin says so"}, random},
        {{"optimal", "exact best play, for up to four players"}, optimal},
    };
}

}  // namespace dicelab::race
