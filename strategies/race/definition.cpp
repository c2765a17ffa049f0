#include "strategies/race/definition.h"

#include "sim/text.h"
#include "strategies/outside/guest.h"
#include "strategies/race/asking.h"
#include "strategies/race/reference.h"
#include "strategies/race/shared_solution.h"
#include "strategies/race/stop_if.h"
#include "strategies/race/table_file.h"
#include "strategies/race/tabled.h"
#include "strategies/race/tabulate.h"
#include "strategies/sheet.h"

namespace dicelab::race {
namespace {

constexpr int kHighestThreshold = 100'000;

std::shared_ptr<const Strategy> threshold(const StrategyRequestFor<Rules>& request) {
    const Entrant& entrant = request.entrant;
    const int points = parse_whole("the points in " + quote(entrant.text), entrant.required_arguments("threshold:15"),
                                   0, kHighestThreshold);
    if (const int unit = request.rules->unit; points % unit != 0) {
        request.resources.warn(
            fmt::format("threshold:{} counts points, not dice. A die is worth {}, so it plays as threshold:{}", points,
                        unit, (points / unit + 1) * unit));
    }
    return make_threshold(points, *request.rules);
}

std::shared_ptr<const Strategy> random(const StrategyRequestFor<Rules>& request) {
    request.entrant.require_no_arguments();
    return make_random();
}

std::shared_ptr<const Tabled> solve(const StrategyRequestFor<Rules>& request) {
    return std::make_shared<Tabled>(shared_solution(*request.rules, request.players, request.resources)->table(),
                                    *request.rules);
}

std::shared_ptr<const Strategy> optimal(const StrategyRequestFor<Rules>& request) {
    request.entrant.require_no_arguments();
    const std::string key = fmt::format("optimal {} {} {}", request.game.name, request.values.text(), request.players);
    return request.resources.once<Tabled>(key, [&] { return solve(request); });
}

std::shared_ptr<const Strategy> stop_if(const StrategyRequestFor<Rules>& request) {
    return make_stop_if(request.entrant.required_arguments("'stop-if:points >= 15'"), *request.rules, request.players);
}

std::shared_ptr<const Strategy> table(const StrategyRequestFor<Rules>& request) {
    const std::string& path = request.entrant.required_arguments("table:policy.csv");
    return read_table(path, request.resources.read(path, kLargestSheet), *request.rules, request.players);
}

class AskedOnce final : public Strategy {
  public:
    explicit AskedOnce(std::unique_ptr<Outsider> outsider) : asking_(std::move(outsider)) {}
    bool stops(const Decision& decision) const override { return asking_.stops(decision); }
    bool is_solvable() const override { return true; }

  private:
    Asking asking_;
};

std::shared_ptr<const Strategy> plugin(const StrategyRequestFor<Rules>& request) {
    const auto guest = find_guest(request);
    if (!guest || !guest->is_tabled) return std::make_shared<Asking>(load_plugin(request));
    const Rules& rules = *request.rules;
    const auto asked = std::make_shared<AskedOnce>(guest->make(request, {"seed", rules.run_is_units ? "" : "run"}));
    auto tabled = tabulate(asked, rules, StopTable::Sees::everyone, request.players, false);
    if (tabled == asked)
        request.resources.warn(fmt::format("{} has more decisions than a table can hold, so it is asked each time",
                                           quote(request.entrant.label)));
    return tabled;
}

}  // namespace

std::vector<Kind<Rules, Strategy>> kinds() {
    std::vector<Kind<Rules, Strategy>> all{
        {{"threshold:P", "stops when the turn is worth P points or more"}, threshold},
        {{"random", "stops when a fair coin says so"}, random},
        {{"optimal", "exact best play, for up to four players"}, optimal},
        {{"stop-if:EXPRESSION", "stops when the expression is true"}, stop_if},
        {{"table:FILE", "a policy in CSV, as solve --policy writes it"}, table},
    };
    const auto outside = outside_kinds<Rules, Strategy, Asking>();
    all.insert(all.end(), {{outside[0].topic, plugin}, outside[1]});
    return all;
}

}  // namespace dicelab::race
