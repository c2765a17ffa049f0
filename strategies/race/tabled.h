#pragma once

#include "sim/race/strategy.h"

namespace dicelab::race {

/// Plays a table, on the vector kernel too.
class Tabled final : public Strategy {
  public:
    explicit Tabled(StopTable table) : table_(std::move(table)) {}

    bool stops(const Decision& decision) const override {
        return table_.stops(table_.position(decision.rules, decision.scores), decision.points / decision.rules.unit);
    }

    bool is_solvable() const override { return true; }
    LanePolicy lanes(const Scores& /*start*/) const override { return {LanePolicy::Kind::table, 0, &table_}; }

  private:
    StopTable table_;
};

}  // namespace dicelab::race
