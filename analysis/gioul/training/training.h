// A training run learns, and measures the network as it goes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/csv.h"
#include "analysis/intervals.h"
#include "strategies/gioul/expert/learning/learner.h"

namespace dicelab::gioul {

/// The network is measured against this strategy. It never learns from those games.
inline constexpr std::string_view kYardstick = "spread";

struct CurvePoint {
    std::uint64_t games_trained = 0;
    Sample wins;         ///< Wins are measured against the yardstick, by paired set.
    Sample net_points;   ///< Net points are measured in the same way.
    RoundErrors errors;  ///< These are summed since the previous point.

    Estimate win_rate() const;
};

/// The state holds all that is needed to resume training.
struct TrainingState {
    LearnerState learner;
    std::vector<CurvePoint> curve{};
    RoundErrors errors{};           ///< These are summed since the last point of the curve.
    bool has_only_weights = false;  ///< It comes from a checkpoint of a smaller network. This is not stored.
};

/// Returns a first state with the weights of `start`, or with random ones if that is null.
TrainingState begin_training(const TrainingSettings& settings, const Network* start);

class Training {
  public:
    Training(const TrainingSettings& settings, TrainingState state, Isa isa);

    bool finished() const { return learner_.finished() && !point_due(); }
    std::uint64_t games() const { return learner_.state().games; }
    const std::vector<CurvePoint>& curve() const { return curve_; }
    TrainingState state() const { return {learner_.state(), curve_, errors_}; }

    /// Learns a round, or measures a point of the curve. If that is interrupted, the state is as it was before.
    void advance();

    std::shared_ptr<Network> network(const std::string& rules) const { return learner_.network(rules); }

  private:
    bool point_due() const;
    CurvePoint measure() const;

    TrainingSettings settings_;
    Isa isa_;
    Learner learner_;
    std::vector<CurvePoint> curve_;
    RoundErrors errors_;
};

void write_curve(const std::vector<CurvePoint>& curve, std::string_view game, std::string_view rules,
                 std::uint64_t seed, const RowSink& rows);

}  // namespace dicelab::gioul
