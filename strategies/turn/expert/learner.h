// A learner works in rounds: it plays some games, learns from their positions, and may solve new tactics. It ends after
// a fixed amount of counted work. Neither the threads nor the CPU change what it learns.
#pragma once

#include <cmath>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "strategies/sealed_file.h"
#include "strategies/turn/expert/descent.h"
#include "strategies/turn/expert/self_play.h"
#include "strategies/turn/expert/survey.h"

namespace dicelab::turn {

class Learner {
  public:
    Learner(const std::shared_ptr<const Rules>& rules, int players, double effort, std::uint64_t seed,
            Resources& resources);

    const Survey& survey() const { return survey_; }
    /// The knowledge changes with each round.
    const std::shared_ptr<Knowledge>& knowledge() const { return survey_.knowledge; }
    double budget() const { return budget_; }
    /// Returns the share of the work that is done. Learning has ended when that is 1 or more.
    double progress() const { return work_ / budget_; }
    /// Returns the root mean square of the errors in the latest rounds.
    double error() const { return knowledge_.size_of_output * std::sqrt(mean_square_error_); }

    /// If this is interrupted, the learner is as it was before.
    void learn_round();

    /// These write and read all that changes in learning.
    void save(BodyWriter& body) const;
    void restore(BodyReader& body);

  private:
    std::vector<Lessons> play_round() const;
    double learn_from(const std::vector<Lessons>& lessons, double work_of_play);
    std::vector<std::shared_ptr<const Tactic>> find_tactics(const std::vector<Lessons>& lessons, double& work);
    void keep_tactics(const std::vector<Lessons>& lessons, const std::vector<std::shared_ptr<const Tactic>>& found);

    Survey survey_;
    Knowledge& knowledge_;
    std::uint64_t seed_;
    double budget_;
    Descent descent_;
    std::unique_ptr<TurnOptimizer> optimizer_;

    double work_ = 0;
    double work_on_tactics_ = 0;
    double mean_square_error_ = 0;
    std::vector<double> merits_;  // Each tactic has the sum of its recent margins.
};

}  // namespace dicelab::turn
