#pragma once

#include <map>
#include <memory>

#include "sim/gioul/strategy.h"
#include "strategies/expression.h"
#include "strategies/gioul/features.h"

namespace dicelab::gioul {

/// Plays the strategy `maximize:EXPRESSION`.
class Maximize final : public Strategy {
  public:
    explicit Maximize(const std::string& text);

    void play(Play& play, Coin& /*coin*/) const override {
        play_greedily(play, [&](const FeatureValues& values) { return expression_.evaluate(values); });
    }

    const LanePlayer* lanes(Isa isa) const override { return lanes_.at(isa.target()).get(); }

    Solvable solvable() const override { return Solvable::yes; }

  private:
    Expression expression_;
    std::map<std::int64_t, std::shared_ptr<const LanePlayer>> lanes_;
};

}  // namespace dicelab::gioul
