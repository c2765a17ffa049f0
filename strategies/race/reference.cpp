#include "strategies/race/reference.h"

namespace dicelab::race {
namespace {

class Threshold final : public Strategy {
  public:
    Threshold(int points, int unit) : points_(points), units_((points + unit - 1) / unit) {}

    bool stops(const Decision& decision) const override { return decision.points >= points_; }
    bool is_solvable() const override { return true; }
    LanePolicy lanes(const Scores& /*start*/) const override { return {LanePolicy::Kind::threshold, units_}; }

  private:
    int points_;
    int units_;
};

class Random final : public Strategy {
  public:
    bool stops(const Decision& decision) const override { return decision.coin.flip(decision.run); }
    bool is_solvable() const override { return true; }
    double stop_chance(const Decision& /*decision*/) const override { return 0.5; }
    LanePolicy lanes(const Scores& /*start*/) const override { return {LanePolicy::Kind::coin}; }
};

}  // namespace

std::shared_ptr<const Strategy> make_threshold(int points, const Rules& rules) {
    return std::make_shared<Threshold>(points, rules.unit);
}

std::shared_ptr<const Strategy> make_random() { return std::make_shared<Random>(); }

}  // namespace dicelab::race
