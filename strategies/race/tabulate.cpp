#include "strategies/race/tabulate.h"

#include <cmath>

#include "sim/supervision.h"
#include "strategies/race/table_filling.h"
#include "strategies/race/tabled.h"

namespace dicelab::race {
namespace {

/// A table holds the scores that are multiples of the unit. From any other start, the strategy itself is asked.
class TabledWhereExact final : public Strategy {
  public:
    TabledWhereExact(StopTable table, std::shared_ptr<const Strategy> strategy, const Rules& rules)
        : tabled_(std::move(table), rules), strategy_(std::move(strategy)), unit_(rules.unit) {}

    bool stops(const Decision& decision) const override {
        return in_table(decision.scores) ? tabled_.stops(decision) : strategy_->stops(decision);
    }

    bool is_solvable() const override { return true; }
    LanePolicy lanes(const Scores& start) const override {
        return in_table(start) ? tabled_.lanes(start) : LanePolicy{};
    }

  private:
    bool in_table(std::span<const int> scores) const {
        return std::all_of(scores.begin(), scores.end(), [&](int score) { return score % unit_ == 0; });
    }

    Tabled tabled_;
    std::shared_ptr<const Strategy> strategy_;
    int unit_;
};

}  // namespace

void ask_everywhere(const Strategy& strategy, StopTable& table, const Rules& rules, int players) {
    Coin coin({});
    Phase phase("working out a strategy", table.positions());
    for (std::size_t position = 0; position < table.positions(); ++position) {
        phase.at(position);
        Scores scores = table.scores(rules, position);
        scores.resize(players, int{scores.back()});
        for (int units = 1; units <= rules.choices(scores[0]); ++units) {
            if (rules.can_hold(units) && strategy.stops({rules, scores, units * rules.unit, units, coin}))
                table.set_stop(position, units);
        }
    }
}

std::shared_ptr<const Strategy> tabulate_by(const std::function<void(StopTable&)>& fill,
                                            std::shared_ptr<const Strategy> strategy, const Rules& rules,
                                            StopTable::Sees sees, int players, bool by_level) {
    if (std::pow(rules.goal(), sees == StopTable::Sees::leader ? 2 : players) * rules.choices(0) > kMostTabulated)
        return strategy;
    StopTable table(rules, sees, players);
    fill(table);
    if (by_level) return std::make_shared<Tabled>(std::move(table), rules);
    return std::make_shared<TabledWhereExact>(std::move(table), std::move(strategy), rules);
}

std::shared_ptr<const Strategy> tabulate(std::shared_ptr<const Strategy> strategy, const Rules& rules,
                                         StopTable::Sees sees, int players, bool by_level) {
    const Strategy& asked = *strategy;
    return tabulate_by([&](StopTable& table) { ask_everywhere(asked, table, rules, players); }, std::move(strategy),
                       rules, sees, players, by_level);
}

}  // namespace dicelab::race
