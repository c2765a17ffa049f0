// A simulation takes one study from its plan to its files.
#pragma once

#include "analysis/details.h"
#include "analysis/stored_runs/spool.h"
#include "api/outputs.h"

namespace dicelab::api {

class Simulation {
  public:
    /// Checks the whole plan and every output, and plays none of its games.
    Simulation(const Arguments& arguments, Plan plan, bool has_checkpoint);
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;

    Study& study() { return study_; }
    const Arguments& arguments() const { return arguments_; }
    const std::vector<Job>& jobs() const { return jobs_; }

    /// Keeps the rows of --games-out in this file until the end, if they are asked for.
    void spool_games(const std::string& path);

    /// Flushes the spooled games, so that the disk holds all that the study lists.
    void sync() const;

    /// Plays the games, and calls `after_block` whenever the study is in a state that can be saved.
    void play(const std::function<void()>& after_block);

    /// Delivers the tables and the summary.
    void finish();

  private:
    using GameWriter = std::function<void(std::size_t matchup, std::span<const GameRecord> games)>;

    GameWriter game_writer();
    Briefing briefing() const;

    Study study_;
    Arguments arguments_;
    Outputs outputs_;
    std::vector<Job> jobs_;
    std::vector<std::shared_ptr<const Matchup>> kept_;  // --differences plays these again.
    std::optional<Spool> spool_;
    std::string engines_;
    std::string obstacle_;
    double games_ = 0;  // This process has played this many.
    double seconds_ = 0;
};

}  // namespace dicelab::api
