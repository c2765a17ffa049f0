// The simulations of one command, played in turn under one checkpoint.
#pragma once

#include <deque>

#include "analysis/records/checkpoint.h"
#include "cli/simulation.h"

namespace dicelab::cli {

class Campaign {
  public:
    explicit Campaign(const std::optional<std::string>& checkpoint);

    /// Checks the study, and that it shares no file with an earlier one.
    Simulation& add(const std::string& name, Plan plan, const Arguments& arguments, Resources resources);

    /// Of all its studies.
    FileClaims& files() { return claims_; }

    std::deque<Simulation>& simulations() { return simulations_; }

    /// Calls `after_each` once a study's files are written. Returns the exit code of the last.
    int play(const std::function<void(Simulation&)>& after_each = {});

  private:
    void resume();
    void save();
    std::string spool_path(const std::string& name) const;

    FileClaims claims_;
    std::deque<Simulation> simulations_;
    std::optional<Checkpoint> checkpoint_;
};

}  // namespace dicelab::cli
