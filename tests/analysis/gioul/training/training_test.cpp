#include "analysis/gioul/training/training.h"

#include <gtest/gtest.h>

#include <cmath>
#include <filesystem>

#include "analysis/gioul/training/training_file.h"
#include "sim/gioul/turn.h"
#include "sim/runner.h"
#include "strategies/gioul/exact/optimal.h"
#include "strategies/gioul/expert/expert.h"
#include "strategies/gioul/expert/network_file.h"

namespace dicelab::gioul {
namespace {

constexpr TrainingSettings kShortCourse{.rules = {.checkers = 4}, .games = 100};

std::shared_ptr<Network> finish(const TrainingSettings& settings, TrainingState state, int threads = 1,
                                Isa isa = Isa::best()) {
    Training training(settings, std::move(state), isa);
    with_threads(threads, [&] {
        while (!training.finished()) training.advance();
    });
    return training.network("");
}

std::string trained(const TrainingSettings& settings, int threads = 1, Isa isa = Isa::best()) {
    return to_bytes(*finish(settings, begin_training(settings, nullptr), threads, isa));
}

TEST(Training, GivesTheSameFileOnAnyThreadsAndVectorTarget) {
    const std::string expected = trained(kShortCourse);
    EXPECT_TRUE(trained(kShortCourse, 5) == expected);
    for (const Isa isa : Isa::available()) EXPECT_TRUE(trained(kShortCourse, 2, isa) == expected) << isa.name();
    TrainingSettings reseeded = kShortCourse;
    reseeded.seed = 2;
    EXPECT_FALSE(trained(reseeded) == expected);
}

TEST(Training, ResumesToTheSameFileAndOnlyTheSameCourse) {
    Training first(kShortCourse, begin_training(kShortCourse, nullptr), Isa::best());
    while (first.games() < kShortCourse.games / 2) first.advance();
    const std::string path = testing::TempDir() + "dicelab_training_test.checkpoint";
    const std::string settings = describe_training(kShortCourse, "checkers=4", nullptr);
    save_training(path, settings, first.state());
    EXPECT_EQ(load_training(path, settings).curve.back().wins.mean, first.curve().back().wins.mean);
    EXPECT_TRUE(to_bytes(*finish(kShortCourse, load_training(path, settings))) == trained(kShortCourse));
    EXPECT_THROW(load_training(path, describe_training(kShortCourse, "checkers=5", nullptr)), InputError);
    std::filesystem::remove(path);
}

TEST(Training, StartsFromTheWeightsOfAGivenNetwork) {
    const auto start = built_in_network(Direction::opposite);
    const Training training(kShortCourse, begin_training(kShortCourse, start.get()), Isa::best());
    const auto network = training.network(start->rules);
    network->games = start->games;
    EXPECT_TRUE(to_bytes(*network) == to_bytes(*start));
}

TEST(Training, AStepAgainstTheGradientChangesTheErrorAsItPredicts) {
    const Parameters parameters = Parameters::random(3);
    const auto weights = std::make_unique<NetworkWeights>();
    parameters.round_all(*weights);
    const Estimator estimator(*weights, Isa::best());
    Lesson lesson;
    play_for_examples({}, estimator, 1, {}, lesson.examples);
    const Backpropagation backpropagation = Backpropagation::on(Isa::best());
    backpropagation.trace(parameters, estimator, lesson);
    Parameters gradient;
    for (int slice = 0; slice < kSlices; ++slice) backpropagation.add_slice(lesson, slice, gradient);
    for (int head = 0; head < kHeads; ++head) backpropagation.add_head(lesson, head, gradient);

    // This is the cross-entropy of the integer network.
    const auto loss = [&] {
        double total = 0;
        Sums sums{};
        HiddenUnits units;
        for (const Example& example : lesson.examples) {
            estimator.update(sums, example.on, example.off, sums);
            const LogOdds log_odds = estimator.evaluate(sums, {}, example.summary, example.head, units);
            const std::array targets{example.target.win, example.target.double_win, example.target.double_loss};
            for (int k = 0; k < kOutputs; ++k) {
                const double x = std::ldexp(log_odds[k], -kLogOddsBits);
                total +=
                    (k == 0 ? 1 : kDoubleResultWeight) * (std::log1p(std::exp(x)) - x * targets[k] / Chances::kCertain);
            }
        }
        return total;
    };
    const double before = loss();
    const std::size_t rows_end = Parameters::place_of_row(kInputRows);
    for (const auto& [first, end] :
         {std::pair(Parameters::place_of_row(kFirstBlockRow), rows_end), {rows_end, parameters.values.size()}}) {
        Parameters moved = parameters;
        double predicted = 0;
        for (std::size_t i = first; i < end; ++i) {
            const float step = std::ldexp(gradient.values[i] > 0 ? -1.0F : 1.0F, -kWeightBits);
            moved.values[i] += step;
            predicted += step * gradient.values[i];
        }
        moved.round_all(*weights);
        EXPECT_NEAR(loss() - before, predicted, 0.2 * std::abs(predicted));
    }
}

// Three seconds of training. The default million games take it past 49%.
TEST(Training, ANetworkForTwoCheckersComesNearOptimalPlay) {
    const TrainingSettings settings{.rules = {.checkers = 2}, .games = 50'000, .learning_rate = 0.008};
    const auto network = make_expert(finish(settings, begin_training(settings, nullptr), 2), settings.rules, {});
    const auto untrained =
        make_expert(Training(settings, begin_training(settings, nullptr), Isa::best()).network(""), settings.rules, {});
    const auto optimal = make_optimal(std::make_shared<Solution>(settings.rules, Goal::wins));
    const auto win_rate = [&](const Strategy& player) {
        constexpr std::uint64_t kSets = 20'000;
        int wins = 0;
        for (std::uint64_t game = 0; game < 2 * kSets; ++game) {
            const Seats seats{&player, optimal.get()};
            wins +=
                1 - play_game(settings.rules, start_position(settings.rules), game % 2, seats, {1, game / 2}).winner;
        }
        return wins / (2.0 * kSets);
    };
    EXPECT_GE(win_rate(*network), 0.48);
    EXPECT_LT(win_rate(*untrained), 0.47);
}

}  // namespace
}  // namespace dicelab::gioul
