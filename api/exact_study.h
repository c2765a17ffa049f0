// What `solve` does around the solving, for any family.
#pragma once

#include "analysis/exact.h"
#include "api/outputs.h"

namespace dicelab::api {

/// `--policy` and `--best-response`
Options policy_options();

/// Without strategies, everybody plays optimally.
Arguments optimal_unless_named(Arguments arguments);

class ExactStudy {
  public:
    /// Makes the strategies. With `--best-response`, the first seat holds a stand-in.
    explicit ExactStudy(const Arguments& arguments);

    const Arguments& arguments() const { return arguments_; }
    const Prepared& prepared() const { return prepared_; }
    First first() const { return first_; }
    Outputs& outputs() { return outputs_; }

    /// For the summary of a best response. `own` is the win rate of the opponent's strategy in the same seat.
    std::string describe_exploitation(const ExactResult& response, double own) const;

    /// Writes the result, commits all outputs and tells the summary.
    void deliver(const ExactResult& result, const std::string& remark = {});

  private:
    Arguments arguments_;
    Outputs outputs_;
    First first_;
    Lineup lineup_;
    Prepared prepared_;
};

}  // namespace dicelab::api
