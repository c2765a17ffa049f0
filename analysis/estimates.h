// What a matchup's tally says.
#pragma once

#include <optional>

#include "analysis/intervals.h"
#include "sim/matchup.h"
#include "sim/schedule.h"

namespace dicelab {

/// A view of a tally with at least one set. The tally and the scoring must outlive it.
class Estimates {
  public:
    Estimates(const Tally& tally, const Scoring& scoring, const Schedule& schedule, double confidence)
        : tally_(tally),
          scoring_(scoring),
          rotations_(schedule.rotations(players())),
          matches_(schedule.match_to > 0),
          confidence_(confidence) {}

    int players() const { return static_cast<int>(tally_.players.size()); }
    const Scoring& scoring() const { return scoring_; }

    Sample wins(int seat) const { return sample(tally_.players[seat].wins); }
    Sample net(int seat) const { return sample(tally_.players[seat].net_points).scaled(1.0 / (players() - 1)); }

    /// Of matches if they are played, or else of games.
    Sample contest_wins(int seat) const {
        return matches_ ? Sample::per_entry(tally_.players[seat].match_wins, rotations_, tally_.sets) : wins(seat);
    }

    Estimate win_rate(int seat) const { return rate_estimate(wins(seat), confidence_); }
    Estimate contest_win_rate(int seat) const { return rate_estimate(contest_wins(seat), confidence_); }
    Estimate double_win_rate(int seat) const {
        return rate_estimate(sample(tally_.players[seat].double_wins), confidence_);
    }
    Estimate first_mover_win_rate() const { return rate_estimate(sample(tally_.first_mover_wins), confidence_); }
    Estimate mean_turns() const { return mean_estimate(sample(tally_.turns), confidence_, 1, std::nullopt); }

    Estimate mean_points(int seat) const {
        return mean_estimate(sample(tally_.players[seat].points), confidence_, 0, scoring_.most_points);
    }

    Estimate net_points(int seat) const {
        return mean_estimate(net(seat), confidence_, -scoring_.most_points, scoring_.most_points);
    }

    /// Of a race, leaving out the points with which the player began. None if the player never had a turn.
    std::optional<double> points_per_turn(int seat) const {
        const PlayerTally& player = tally_.players[seat];
        if (player.turns == 0) return std::nullopt;
        return static_cast<double>(player.points.sum - tally_.games.sum * scoring_.head_starts[seat]) /
               static_cast<double>(player.turns);
    }

  private:
    Sample sample(const Moments& quantity) const { return Sample::per_game(quantity, tally_.games, tally_.sets); }

    const Tally& tally_;
    const Scoring& scoring_;
    int rotations_;
    bool matches_;
    double confidence_;
};

}  // namespace dicelab
