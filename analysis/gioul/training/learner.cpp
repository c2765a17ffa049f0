#include "analysis/gioul/training/learner.h"

#include <cmath>

#include "analysis/eigen_blocks.h"
#include "analysis/gioul/training/scatter.h"
#include "base/parallel.h"

namespace dicelab::gioul {
namespace {

constexpr float kMeanDecay = 0.9F;
constexpr float kSquareDecay = 0.998F;
constexpr float kWeightDecay = 0.01F;

/// This is added to the size of a gradient before dividing by it, so that rows that are seldom on take smaller steps.
constexpr float kDamping = 0.003F;

/// This floor keeps the averages of unused rows away from subnormal numbers, which are slow.
constexpr float kLeastGradient = 1e-12F;
constexpr double kWarmUpRounds = 50;

/// Training has sets of its own, so a network is never measured on dice that it has seen.
constexpr std::uint64_t kFirstTrainingSet = std::uint64_t{1} << 63;

}  // namespace

Learner::Learner(const TrainingSettings& settings, LearnerState state, Isa isa)
    : settings_(settings), state_(std::move(state)), isa_(isa) {
    fix_eigen_block_sizes();
    for (int matrix = 0; matrix < Parameters::kMatrices; ++matrix) state_.parameters.round_into(*weights_, matrix);
}

RoundErrors Learner::learn_round() {
    const std::size_t games = std::min(kGamesPerRound, settings_.games - state_.games);
    const Estimator estimator(*weights_, isa_);
    for_each_index(0, games, [&](std::size_t i) {
        play_for_examples(settings_.rules, estimator, settings_.beam,
                          {settings_.seed, kFirstTrainingSet + state_.games + i}, examples_[i]);
        backpropagate(state_.parameters, estimator, examples_[i], gradients_[i]);
    });
    for_each_index(0, Parameters::kMatrices, [&](int matrix) {
        add_gradients(matrix, games);
        descend(matrix);
        state_.parameters.round_into(*weights_, matrix);
    });
    state_.games += games;

    RoundErrors errors;
    for (std::size_t i = 0; i < games; ++i) {
        errors.squared_error += gradients_[i].squared_error;
        errors.examples += examples_[i].size();
    }
    return errors;
}

void Learner::add_gradients(int matrix, std::size_t games) {
    Eigen::MatrixXf& total = total_.matrices[matrix];
    total.setConstant(kLeastGradient);
    for (std::size_t i = 0; i < games; ++i) {
        const Gradient& gradient = gradients_[i];
        if (matrix >= kSlices) {
            total += matrix == Parameters::kHidden ? gradient.hidden : gradient.output;
        } else if (!examples_[i].empty()) {
            scatter_to_rows(isa_, examples_[i], &gradient.sums(Eigen::Index{matrix} * kSliceWidth, 0), total.data());
        }
    }
}

void Learner::descend(int matrix) {
    const double round = static_cast<double>(state_.games) / kGamesPerRound + 1;
    const double left = 1 - static_cast<double>(state_.games) / static_cast<double>(settings_.games);
    const auto rate = static_cast<float>(settings_.learning_rate * std::min(1.0, round / kWarmUpRounds) * left * left);
    // The average of squares begins at 0, and is too small by this factor.
    const auto unbiasing = static_cast<float>(1 / (1 - std::pow(double{kSquareDecay}, round)));
    constexpr float kLargest = static_cast<float>(kLargestNetworkWeight) / (1 << kWeightBits);

    const auto gradient = total_.matrices[matrix].array();
    auto mean = state_.mean.matrices[matrix].array();
    auto mean_square = state_.mean_square.matrices[matrix].array();
    auto parameters = state_.parameters.matrices[matrix].array();
    mean = kMeanDecay * mean + (1 - kMeanDecay) * gradient;
    mean_square = kSquareDecay * mean_square + (1 - kSquareDecay) * gradient.square();
    parameters = (parameters * (1 - rate * kWeightDecay) - rate * mean / ((mean_square * unbiasing).sqrt() + kDamping))
                     .max(-kLargest)
                     .min(kLargest);
}

}  // namespace dicelab::gioul
