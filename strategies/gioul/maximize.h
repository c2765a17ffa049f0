#pragma once

#include "sim/gioul/strategy.h"
#include "strategies/expression.h"
#include "strategies/gioul/features.h"

namespace dicelab::gioul {

/// `maximize:EXPRESSION`
class Maximize final : public Strategy {
  public:
    explicit Maximize(const std::string& text) : expression_(text, features()) {}

    void play(Play& play, Coin& /*coin*/) const override {
        play_greedily(play, [&](const FeatureValues& values) { return expression_.evaluate(values); });
    }

    Solvable solvable() const override { return Solvable::yes; }

  private:
    Expression expression_;
};

}  // namespace dicelab::gioul
