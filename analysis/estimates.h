// Win rates, points and their intervals are estimated from a matchup's tally.
#pragma once

#include "analysis/intervals.h"
#include "sim/matchup.h"
#include "sim/schedule.h"

namespace dicelab {

/// Reads estimates from a tally, which must have at least one set. The tally and the scoring must outlive it.
class Estimates {
  public:
    /// With a `bettor`, the intervals hold wherever the results may have made play stop.
    Estimates(const Tally& tally, const Scoring& scoring, const Schedule& schedule, double confidence,
              std::optional<Bettor> bettor = std::nullopt)
        : tally_(tally),
          scoring_(scoring),
          rotations_(schedule.rotations(players())),
          match_to_(schedule.match_to),
          confidence_(confidence),
          bettor_(bettor) {}

    int players() const { return static_cast<int>(tally_.players.size()); }
    const Scoring& scoring() const { return scoring_; }

    /// Returns the wins per game. Shares of ties count as wins, here and in every win rate.
    Sample wins(int seat) const { return sample(won(seat)).scaled(1 / whole_win()); }
    Sample net(int seat) const { return sample(tally_.players[seat].net_points).scaled(1.0 / opponents()); }

    /// These two count the wins of matches if matches are played, or else of games.
    Sample contest_wins(int seat) const;
    BoundedSums contest_win_sums(int seat) const;

    /// Returns the sums of the seat's net points, which the tally keeps multiplied by the number of opponents.
    BoundedSums net_sums(int seat) const;

    Estimate win_rate(int seat) const { return rate(won(seat), whole_win()); }
    Estimate contest_win_rate(int seat) const;
    Estimate double_win_rate(int seat) const { return rate(tally_.players[seat].double_wins); }
    Estimate first_mover_win_rate() const {
        return rate(scoring_.ties ? tally_.ties.back().shares : tally_.first_mover_wins, whole_win());
    }
    /// Returns how often the seat ties. The game must be one with ties.
    Estimate tie_rate(int seat) const { return rate(tally_.ties[seat].ties); }
    Estimate mean_turns() const;
    Estimate mean_points(int seat) const;
    Estimate net_points(int seat) const;

    /// Returns the result of one who plays alone: the turns to the target, or the points of a game of fixed length.
    Estimate solitaire_result() const { return scoring_.fixed_length ? mean_points(0) : mean_turns(); }
    /// Returns what a strategy is judged by: `contest_win_rate`, or the result of one who plays alone. The sign is such
    /// that more is better.
    Estimate merit(int seat) const;
    /// Returns the merit of a strategy that is judged by points.
    Estimate merit_in_points(int seat) const;

    /// Returns whether the tally has a lead over a rival, which the next two functions need. They measure it in net
    /// points if `in_points` is set, or else in win rate.
    bool has_lead() const { return tally_.lead.has_value(); }
    BoundedSums lead_sums(bool in_points) const;
    Estimate lead(bool in_points) const;
    /// Returns the pace in a race, without the player's head start, or nothing if the player never had a turn.
    std::optional<double> points_per_turn(int seat) const;

  private:
    Sample sample(const Moments& quantity) const { return Sample::per_game(quantity, tally_.games, tally_.sets); }
    BoundedSums sums(const Moments& quantity, double least, double most, double units = 1) const;
    Estimate rate(const Moments& quantity, double units = 1) const;
    const Moments& won(int seat) const { return scoring_.ties ? tally_.ties[seat].shares : tally_.players[seat].wins; }
    double whole_win() const { return scoring_.ties ? kWholeWin : 1; }
    /// One who plays alone has net points of 0.
    int opponents() const { return std::max(1, players() - 1); }
    /// Bets have to allow for the worst outcome, which makes them useless where only the limit on a score bounds it.
    bool cannot_bet_on_points() const { return bettor_ && scoring_.most_points >= kHighestScore; }
    Estimate unbounded_points(const Sample& points, double least) const;
    Estimate allow_for_stopping(const Estimate& estimate, const BoundedSums& bounded) const;

    const Tally& tally_;
    const Scoring& scoring_;
    int rotations_;
    int match_to_;
    double confidence_;
    std::optional<Bettor> bettor_;
};

}  // namespace dicelab
