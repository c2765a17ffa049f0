#pragma once

#include <cstdint>
#include "sim/gioul/strategy.h"
#include "strategies/outside/outsider.h"

namespace dicelab::gioul {

/// Puts each step with more than one choice to a plugin or a bot.
class Asking final : public Strategy {
  public:
    explicit Asking(std::unique_ptr<Outsider> outsider) : outsider_(std::move(outsider)) {}

    void play(Play& play, Coin& coin) const override;

  private:
    int choose(const Play& play, const StepList& steps, Coin& coin) const;

    std::unique_ptr<Outsider> outsider_;
};

}  // namespace dicelab::gioul
