#pragma once

#include "analysis/exact.h"
#include "analysis/game_records/record_review.h"
#include "analysis/report/measures.h"
#include "analysis/review/review.h"
#include "strategies/game.h"

namespace dicelab {

/// These are the analyses that rest on how the games of one family are built, and that no state or evaluator could
/// give as exactly or as quickly. Each takes only matchups of its own family.
class FamilyAnalysis {
  public:
    virtual ~FamilyAnalysis() = default;

    /// Throws an InputError if the game is too large, or if a strategy cannot be solved.
    virtual Solved solve(const Prepared& game, const SolveRequest& request, Resources& resources) const = 0;

    /// Returns the measures of a report, for a table at which everybody plays one strategy.
    virtual Measures measure(const Matchup& matchup, const Trial& trial) const = 0;

    /// Reviews the first seat straight from a solution, if the family can do that.
    virtual std::optional<Review> review_by_solution(const Matchup& /*matchup*/, First /*first*/,
                                                     const ReviewSettings& /*settings*/,
                                                     Resources& /*resources*/) const {
        return std::nullopt;
    }

    virtual int players_in(const GameRecordFile& record) const = 0;

    /// Reads the family's notation, and tells the judge each roll and play.
    virtual void read_record(const GameRecordFile& record, RecordJudge& judge) const = 0;
};

const FamilyAnalysis& analysis_of(std::string_view family);

namespace gioul {
const FamilyAnalysis& analysis();
}

namespace turn {
const FamilyAnalysis& analysis();
}

}  // namespace dicelab
