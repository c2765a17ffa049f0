#pragma once

#include "sim/turn/state.h"
#include "strategies/game.h"

namespace dicelab::turn {

class SheetSolution;

class Variant final : public dicelab::Variant {
  public:
    /// Throws an InputError if the position is wrong, or if the game cannot end.
    Variant(const GameInfo& game, const RuleValues& values, const Lineup& lineup, int players, Resources& resources);

    const std::shared_ptr<const Rules>& rules() const { return rules_; }

    /// Returns the start, at which seat 0 is to play.
    const Standing& start() const { return start_; }

    const Sheets& sheets() const { return sheets_; }

    /// Returns the text of the game file.
    const std::string& source() const { return source_; }
    State first_state(int starter) const;

    /// Returns whether `optimal` is to be had. That rests on counted work and not on a clock or the cache, so it is the
    /// same on every machine.
    bool can_be_solved(Patience patience, Resources& resources) const;
    /// Returns the same variant, with an evaluator that knows the game from the middle of its first turn on.
    Variant with_turn_begun(const Turn& turn) const;

    std::unique_ptr<dicelab::State> begin(int starter) const override {
        return std::make_unique<State>(first_state(starter));
    }
    std::unique_ptr<const Evaluator> best_evaluator(const EvaluatorSettings& settings,
                                                    Resources& resources) const override;
    bool needs_learning(Resources& resources) const override { return !can_be_solved(Patience::little, resources); }
    DefaultPlayer strongest_player(Patience patience, Resources& resources) const override;

  private:
    bool is_worth_solving(Patience patience, Resources& resources) const;
    std::shared_ptr<const SheetSolution> solution_of_sheets(Resources& resources) const;

    std::shared_ptr<const Rules> rules_;
    std::string source_;
    Standing start_;
    Sheets sheets_;
    int most_points_;
    std::optional<Turn> begun_;
};

}  // namespace dicelab::turn
