#pragma once

#include <optional>

#include "sim/race/strategy.h"

namespace dicelab::race {

/// Plays a table, on the vector kernel too.
class Tabled final : public Strategy {
  public:
    Tabled(StopTable table, const Rules& rules);

    bool stops(const Decision& decision) const override {
        return table_.stops(table_.position(decision.rules, decision.scores), decision.points / decision.rules.unit);
    }

    bool is_solvable() const override { return true; }

    LanePolicy lanes(const Scores& /*start*/) const override {
        return threshold_ ? LanePolicy{LanePolicy::Kind::threshold, *threshold_}
                          : LanePolicy{LanePolicy::Kind::table, 0, &table_};
    }

  private:
    StopTable table_;
    std::optional<int> threshold_;  // in units, if the table is no more than that; a kernel then looks nothing up
};

}  // namespace dicelab::race
