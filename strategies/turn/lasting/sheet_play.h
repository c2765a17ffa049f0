// These play and judge a game with a sheet or a board from its solution.
#pragma once

#include "sim/turn/strategy.h"
#include "strategies/evaluator.h"
#include "strategies/resources.h"
#include "strategies/turn/lasting/sheet_solution.h"

namespace dicelab::turn {

/// Returns the solution from `start` on, which is worked out once for all who need it.
std::shared_ptr<const SheetSolution> shared_sheet_solution(const std::shared_ptr<const Rules>& rules,
                                                           const State& start, Resources& resources);

/// Returns the same solution, or null unless it is quick to work out.
std::shared_ptr<const SheetSolution> quick_sheet_solution(const std::shared_ptr<const Rules>& rules, const State& start,
                                                          Resources& resources);

/// This is `optimal`.
class SheetBestPlay final : public Strategy {
  public:
    explicit SheetBestPlay(std::shared_ptr<const SheetSolution> solution) : solution_(std::move(solution)) {}

    const std::shared_ptr<const SheetSolution>& solution() const { return solution_; }
    std::size_t choose(const Decision& decision) const override;
    std::optional<Sight> sight() const override { return Sight{}; }

  private:
    std::shared_ptr<const SheetSolution> solution_;
};

/// Returns `optimal:goal=points`, which plays as if it were alone. An InputError says if the moves read other players.
std::shared_ptr<const Strategy> make_lone_play(const std::shared_ptr<const Rules>& rules, const State& start,
                                               Resources& resources);

std::unique_ptr<const Evaluator> make_evaluator(std::shared_ptr<const SheetSolution> solution);

}  // namespace dicelab::turn
