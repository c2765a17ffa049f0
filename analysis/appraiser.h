// An appraiser says what each seat of a table wins: exactly where that is quick, and else by playing games. It serves
// the searches that try many tables.
#pragma once

#include "analysis/family.h"

namespace dicelab {

struct Appraisal {
    std::vector<Estimate> win_rates;  ///< These are by seat.
    Estimate mean_points;             ///< These are the first seat's.
    Estimate mean_turns;
    double merit = 0;  ///< This is the first seat's win rate, or the result of one who plays alone. More is better.
    std::uint64_t games = 0;  ///< It is 0 if the values are exact.
};

class Appraiser {
  public:
    /// `resources` should already hold what the tables share. They and the game must outlive the appraiser.
    Appraiser(const Game& game, Resources& resources, const Schedule& schedule, double confidence)
        : game_(game),
          family_(analysis_of(game.info().family)),
          resources_(resources),
          schedule_(schedule),
          confidence_(confidence) {}

    const Schedule& schedule() const { return schedule_; }

    /// Makes a table whose own strategies end with it.
    Prepared prepare(const Lineup& lineup) const;

    Workload workload(const Prepared& table) const { return family_.workload(*table.matchup); }

    /// Unless it is exact, this plays `games` from that set on.
    Appraisal appraise(const Prepared& table, std::uint64_t games, std::uint64_t first_set) const;

    /// Returns as many games as `work` pays for, but at most `usual`.
    std::uint64_t affordable(const Prepared& table, std::uint64_t usual, double work) const;

    std::unique_ptr<const DecisionSampler> sampler(const Lineup& lineup) const;
    std::optional<HeadStarts> head_starts(const Lineup& lineup) const;

  private:
    std::shared_ptr<const Variant> variant_of(const Lineup& lineup) const;

    const Game& game_;
    const FamilyAnalysis& family_;
    Resources& resources_;
    Schedule schedule_;
    double confidence_;
};

}  // namespace dicelab
