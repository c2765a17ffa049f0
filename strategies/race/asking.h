#pragma once

#include "sim/race/strategy.h"
#include "strategies/outside/outsider.h"

namespace dicelab::race {

/// Puts each decision to a plugin or a bot.
class Asking final : public Strategy {
  public:
    explicit Asking(std::unique_ptr<Outsider> outsider) : outsider_(std::move(outsider)) {}

    bool stops(const Decision& decision) const override {
        static constexpr std::array<dicelab_choice, 2> kChoices{{{"stop", nullptr}, {"roll", nullptr}}};
        const std::array fields{list_field("scores", decision.scores), number_field("run", decision.run),
                                number_field("points", decision.points), dicelab_field{}};
        return outsider_->choose({fields.data(), kChoices.data(), kChoices.size(), decision.coin.seed(decision.run)}) ==
               0;
    }

  private:
    std::unique_ptr<Outsider> outsider_;
};

}  // namespace dicelab::race
