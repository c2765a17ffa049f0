#pragma once

#include "sim/gioul/state.h"
#include "strategies/game.h"

namespace dicelab::gioul {

class Variant final : public dicelab::Variant {
  public:
    /// Play begins at `start` on this occasion.
    Variant(RuleValues values, const Position& start, const Occasion& occasion)
        : values_(std::move(values)),
          rules_(make_rules(values_).at_turn(occasion.first_turn)),
          start_(start),
          occasion_(occasion) {}

    /// Returns the variant of a lineup. Without a turn, the position must imply one.
    static Variant of(const RuleValues& values, const Lineup& lineup);

    const RuleValues& values() const { return values_; }
    const Rules& rules() const { return rules_; }
    const Position& start() const { return start_; }
    const Occasion& occasion() const { return occasion_; }
    State first_state(int starter) const { return {rules_, start_, starter, occasion_}; }

    std::unique_ptr<dicelab::State> begin(int starter) const override {
        return std::make_unique<State>(first_state(starter));
    }
    std::unique_ptr<dicelab::State> begin_after(const dicelab::State& last, int starter) const override;
    std::unique_ptr<const Evaluator> best_evaluator(const EvaluatorSettings& settings,
                                                    Resources& resources) const override;
    bool needs_learning(Resources& resources) const override;
    DefaultPlayer strongest_player(Patience patience, Resources& resources) const override;

  private:
    RuleValues values_;
    Rules rules_;
    Position start_;
    Occasion occasion_;
};

}  // namespace dicelab::gioul
