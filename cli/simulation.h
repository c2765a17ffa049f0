// One study on its way from a plan to its files.
#pragma once

#include "analysis/details.h"
#include "analysis/records/spool.h"
#include "cli/outputs.h"

namespace dicelab::cli {

/// The options that name a file of one study, besides `output`.
inline const std::vector<std::string> kStudyFiles{"distribution", "convergence", "games-out", "ratings", "manifest"};

class Simulation {
  public:
    /// Checks the whole plan and every output, and plays nothing.
    Simulation(std::string name, Plan plan, Arguments arguments, Resources resources);
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;

    Study& study() { return study_; }
    const Arguments& arguments() const { return arguments_; }
    const Outputs& outputs() const { return outputs_; }
    const Resources& resources() const { return resources_; }
    const std::vector<Job>& jobs() const { return jobs_; }

    /// Keeps the rows of --games-out in this file until the end, if they are asked for.
    void spool_games(const std::string& path);

    /// Makes all that the study says of itself true on the disk.
    void sync() const;

    /// `after_block` is called whenever the study is in a state that can be saved.
    void play(const std::function<void()>& after_block);

    /// Writes the files and the summary, and returns the exit code.
    int finish();

  private:
    Study study_;
    Arguments arguments_;
    Resources resources_;
    Isa isa_;
    Outputs outputs_;
    std::vector<Job> jobs_;
    std::optional<Spool> spool_;
    std::string engines_;
    double games_ = 0;  // played by this process
    double seconds_ = 0;
};

}  // namespace dicelab::cli
