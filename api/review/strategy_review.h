#pragma once

#include "analysis/review.h"
#include "api/outputs.h"

namespace dicelab::api {

/// What `review` of a strategy does around the judging, for any family.
class StrategyReview {
  public:
    /// `opponent` takes the second seat if only one strategy is named.
    StrategyReview(const Arguments& arguments, const std::string& opponent, std::uint64_t usual_games);

    const Lineup& lineup() const { return lineup_; }
    const ReviewSettings& settings() const { return settings_; }
    First first() const { return first_; }

    /// `A against B and C`
    static std::string describe_table(const MatchupFacts& facts);

    /// Writes the tables, commits them and tells the summary.
    void deliver(const Review& review, const MatchupFacts& facts, const std::string& summary);

  private:
    Arguments arguments_;
    Outputs outputs_;
    Lineup lineup_;
    ReviewSettings settings_;
    First first_;
};

}  // namespace dicelab::api
