// A campaign plays the simulations of one command in turn, under one checkpoint.
#pragma once

#include <deque>

#include "analysis/stored_runs/checkpoint.h"
#include "api/simulation/simulation.h"

namespace dicelab::api {

Option checkpoint_option();

/// Returns `command` with the options that all simulating commands share, set up to play what `make_plan` returns.
Command simulating(Command command, Plan (*make_plan)(const Arguments&));

class Campaign {
  public:
    Campaign(Call& call, const std::optional<std::string>& checkpoint);

    /// Checks the study, and that it shares no file with an earlier one.
    void add(const Arguments& arguments);

    std::deque<Simulation>& simulations() { return simulations_; }

    /// Plays the studies, and calls `after_each` once a study's files are written.
    void play(const std::function<void(Simulation&)>& after_each = {});

  private:
    void resume();
    void play(Simulation& simulation);
    void save();
    void save_at_failure();
    /// Tells of the studies whose games have changed, and keeps the old files of those that begin again.
    void set_aside(std::span<const Checkpoint::Outdated> outdated);
    static std::string spool_path(const std::string& checkpoint, const std::string& study);

    Call& call_;
    std::deque<Simulation> simulations_;
    std::optional<Checkpoint> checkpoint_;
    bool has_unsaved_games_ = false;
};

}  // namespace dicelab::api
