#include "strategies/gioul/expert/learning/learner.h"

#include "base/parallel.h"
#include "base/portable_math.h"

namespace dicelab::gioul {
namespace {

constexpr float kWeightDecay = 0.01F;
constexpr double kWarmUpSteps = 50;

/// One thread moves so many rows of the first layer at a time.
constexpr int kRowsInBlock = 32;
constexpr int kBlocks = (kInputRows + kRowsInBlock - 1) / kRowsInBlock;

/// Training has sets of its own, so a network is never measured on dice that it has seen.
constexpr std::uint64_t kFirstTrainingSet = std::uint64_t{1} << 63;

}  // namespace

Learner::Learner(const TrainingSettings& settings, LearnerState state, Isa isa)
    : settings_(settings), state_(std::move(state)), isa_(isa) {
    state_.parameters.round_all(*weights_);
}

std::shared_ptr<Network> Learner::network(const std::string& rules) const {
    auto network = std::make_shared<Network>();
    network->weights = *weights_;
    network->rules = rules;
    network->games = state_.games;
    return network;
}

RoundErrors Learner::learn_round() {
    const auto lessons = std::span(lessons_).first(std::min(kGamesPerRound, settings_.games - state_.games));
    const Estimator estimator(*weights_, isa_);
    for_each_index(0, lessons.size(), [&](std::size_t i) {
        play_for_examples(settings_.rules, estimator, settings_.beam,
                          {settings_.seed, kFirstTrainingSet + state_.games + i}, lessons[i].examples);
        backpropagation_.trace(state_.parameters, estimator, lessons[i]);
    });
    add_gradients(lessons);
    descend();
    state_.games += lessons.size();

    RoundErrors errors;
    for (const Lesson& lesson : lessons) {
        errors.squared_error += lesson.squared_error;
        errors.examples += lesson.examples.size();
    }
    return errors;
}

void Learner::add_gradients(std::span<const Lesson> lessons) {
    for_each_index(0, kSlices + kHeads, [&](int part) {
        for (const Lesson& lesson : lessons) {
            if (part < kSlices) {
                backpropagation_.add_slice(lesson, part, gradient_);
            } else {
                backpropagation_.add_head(lesson, part - kSlices, gradient_);
            }
        }
    });
}

void Learner::descend() {
    const auto steps = static_cast<double>(++state_.steps);
    const double left = 1 - static_cast<double>(state_.games) / static_cast<double>(settings_.games);
    const AdamStep step{static_cast<float>(settings_.learning_rate * std::min(1.0, steps / kWarmUpSteps) * left * left),
                        static_cast<float>(1 / (1 - portable_pow(AdamStep::kSquareDecay, steps))), isa_};
    const auto move = [&](std::size_t first, std::size_t end) {
        const auto part_of = [&](Parameters& all) { return std::span(all.values).subspan(first, end - first); };
        step.take(part_of(state_.parameters), part_of(gradient_), part_of(state_.mean), part_of(state_.mean_square));
        backpropagation_.shrink(part_of(state_.parameters), 1 - step.rate * kWeightDecay);
    };
    for_each_index(0, kBlocks + kHeads, [&](int part) {
        if (const int head = part - kBlocks; head >= 0) {
            move(Parameters::place_of_unit(head, 0), Parameters::place_of_unit(head + 1, 0));
            return state_.parameters.round_head(head, *weights_);
        }
        const int end = std::min(kInputRows, (part + 1) * kRowsInBlock);
        move(Parameters::place_of_row(part * kRowsInBlock), Parameters::place_of_row(end));
        for (int row = part * kRowsInBlock; row < end; ++row) state_.parameters.round_row(row, *weights_);
    });
}

}  // namespace dicelab::gioul
