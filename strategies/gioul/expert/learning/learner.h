// The network learns in rounds: it plays a few games against itself, then takes one step of Adam on all their examples.
// The games of a round are independent and their gradients are added in order, so threads change nothing.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "strategies/gioul/expert/learning/gradient.h"

namespace dicelab::gioul {

inline constexpr std::uint64_t kGamesPerRound = 32;

/// These settings and the starting weights are all that the learned weights depend on.
struct TrainingSettings {
    Rules rules;
    std::uint64_t games = 0;
    std::uint64_t seed = 1;
    double learning_rate = 0.003;  ///< The rate peaks at this value, and falls to nothing by the last game.
    int beam = 8;  ///< Ladders are planned with this beam, and values are learned for that way of playing.
};

/// The state holds all that changes in training.
struct LearnerState {
    Parameters parameters;
    Parameters mean{};         ///< Adam keeps this running average of the gradient.
    Parameters mean_square{};  ///< It keeps this one of the gradient's square.
    std::uint64_t steps = 0;   ///< The averages are of so many steps.
    std::uint64_t games = 0;
};

struct RoundErrors {
    double squared_error = 0;
    std::uint64_t examples = 0;
};

class Learner {
  public:
    Learner(const TrainingSettings& settings, LearnerState state, Isa isa);

    bool finished() const { return state_.games >= settings_.games; }
    const LearnerState& state() const { return state_; }

    /// Returns the network as it is now. `rules` is the text of the rules that it is trained for.
    std::shared_ptr<Network> network(const std::string& rules) const;

    /// Plays and learns one round, on the threads of the current task arena.
    RoundErrors learn_round();

  private:
    void add_gradients(std::span<const Lesson> lessons);
    void descend();

    TrainingSettings settings_;
    LearnerState state_;
    Isa isa_;
    std::unique_ptr<NetworkWeights> weights_ = std::make_unique<NetworkWeights>();
    Backpropagation backpropagation_ = Backpropagation::on(isa_);
    Parameters gradient_;
    std::array<Lesson, kGamesPerRound> lessons_;
};

}  // namespace dicelab::gioul
