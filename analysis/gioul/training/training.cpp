#include "analysis/gioul/training/training.h"

#include <algorithm>
#include <cmath>

#include "analysis/csv.h"
#include "analysis/estimates.h"
#include "base/interrupt.h"
#include "sim/gioul/matchup.h"
#include "sim/runner.h"
#include "strategies/gioul/expert/expert.h"
#include "strategies/gioul/heuristics.h"

namespace dicelab::gioul {
namespace {

constexpr double kConfidence = 0.95;
constexpr std::uint64_t kIntervals = 20;

/// Returns after how many games point `index` of the curve is due. The points are closest at the start, where most is
/// learned.
std::uint64_t games_at_point(const TrainingSettings& settings, std::uint64_t index) {
    return static_cast<std::uint64_t>(Wide{settings.games} * index * index / kIntervals / kIntervals);
}

/// Returns a number of sets with which measuring takes a few percent of the time.
std::uint64_t sets_to_measure(const TrainingSettings& settings) {
    return std::clamp<std::uint64_t>(settings.games / 400, 50, 10'000);
}

}  // namespace

Estimate CurvePoint::win_rate() const { return rate_estimate(wins, kConfidence); }

TrainingState begin_training(const TrainingSettings& settings, const Network* start) {
    return {{start != nullptr ? Parameters::from(start->weights) : Parameters::random(settings.seed)}};
}

Training::Training(const TrainingSettings& settings, TrainingState state, Isa isa)
    : settings_(settings),
      isa_(isa),
      learner_(settings, std::move(state.learner), isa),
      curve_(std::move(state.curve)),
      errors_(state.errors) {}

void Training::advance() {
    throw_if_interrupted();
    if (point_due()) {
        curve_.push_back(measure());
        errors_ = {};
        return;
    }
    const RoundErrors errors = learner_.learn_round();
    errors_.squared_error += errors.squared_error;
    errors_.examples += errors.examples;
}

bool Training::point_due() const {
    if (curve_.empty()) return true;
    for (std::uint64_t index = 1; index <= kIntervals; ++index) {
        const std::uint64_t due = games_at_point(settings_, index);
        if (due > curve_.back().games_trained) return due <= games();
    }
    return false;
}

CurvePoint Training::measure() const {
    const auto matchup = std::make_shared<Matchup>(
        settings_.rules, start_position(settings_.rules),
        std::array{make_expert(network(""), settings_.rules, {}, isa_), make_heuristic(Heuristic::spread)});
    const Schedule schedule{.seed = settings_.seed};
    const Tally tally = play_all({Job{matchup, schedule, {0, sets_to_measure(settings_)}}}, isa_).front().tally;
    const Scoring scoring = matchup->scoring();
    const Estimates estimates(tally, scoring, schedule, kConfidence);
    return {games(), estimates.wins(0), estimates.net(0), errors_};
}

void write_curve(const std::vector<CurvePoint>& curve, std::string_view game, std::string_view rules,
                 std::uint64_t seed, const RowSink& rows) {
    for (const CurvePoint& point : curve) {
        const RoundErrors& errors = point.errors;
        std::optional<double> error;
        if (errors.examples > 0) error = std::sqrt(errors.squared_error / static_cast<double>(errors.examples));
        rows.write(Row()
                       .count("games_trained", point.games_trained)
                       .add("opponents", kYardstick)
                       .count("games", static_cast<std::uint64_t>(2 * point.wins.sets))
                       .estimate("win_rate", point.win_rate())
                       .estimate("net_points", mean_estimate(point.net_points, kConfidence, -2, 2))
                       .real("training_error", error)
                       .add("game", game)
                       .add("rules", rules)
                       .seed(seed)
                       .setting("confidence", kConfidence));
    }
}

}  // namespace dicelab::gioul
