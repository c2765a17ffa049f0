#pragma once

#include "analysis/distill/decisions.h"
#include "analysis/exact.h"
#include "analysis/game_records/record_review.h"
#include "analysis/report/measures.h"
#include "analysis/review/review.h"
#include "strategies/game.h"

namespace dicelab {

/// Says what it takes to find the results of a matchup. Work is counted, in about nanoseconds, so it is the same on
/// every machine.
struct Workload {
    bool is_exact = false;  ///< It is quick to solve, and `of_set_up` includes that.
    double of_set_up = 0;
    double of_game = 0;
};

/// Says how the seats of a game can be given points before it begins.
struct HeadStarts {
    int unit = 1;
    int most = 0;
    std::size_t most_tries = SIZE_MAX;  ///< This is small if each start needs a solution of its own.
    std::function<std::string(std::span<const int> points)> position{};  ///< This writes them for `--from`.
};

/// These are the analyses that rest on how the games of one family are built, and that no state or evaluator could
/// give as exactly or as quickly. Each takes only matchups of its own family.
class FamilyAnalysis {
  public:
    virtual ~FamilyAnalysis() = default;

    /// Throws an InputError if the game is too large, or if a strategy cannot be solved.
    virtual Solved solve(const Prepared& game, const SolveRequest& request, Resources& resources) const = 0;

    /// Returns the measures of a report, for a table at which everybody plays one strategy.
    virtual Measures measure(const Matchup& matchup, const Trial& trial) const = 0;

    virtual Workload workload(const Matchup& matchup) const = 0;

    /// Returns nothing if scores do not decide the game.
    virtual std::optional<HeadStarts> head_starts(const Variant& /*variant*/, Resources& /*resources*/) const {
        return std::nullopt;
    }

    virtual std::unique_ptr<const DecisionSampler> sampler(std::shared_ptr<const Variant> variant,
                                                           Resources& resources) const = 0;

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
