#include "analysis/estimates.h"

#include <numeric>

namespace dicelab {
namespace {

Estimate negated(const Estimate& estimate) { return {-estimate.value, -estimate.high, -estimate.low, estimate.error}; }

}  // namespace

Sample Estimates::contest_wins(int seat) const {
    return match_to_ > 0 ? Sample::per_entry(tally_.players[seat].match_wins, rotations_, tally_.sets) : wins(seat);
}

BoundedSums Estimates::contest_win_sums(int seat) const {
    if (match_to_ == 0) return sums(won(seat), 0, 1, whole_win());
    const Moments& won = tally_.players[seat].match_wins;
    const Wide matches = Wide{tally_.sets} * rotations_;
    return {{won.sum, won.squares, won.sum * rotations_},
            {matches, matches * rotations_, matches * rotations_},
            static_cast<double>(rotations_)};
}

BoundedSums Estimates::net_sums(int seat) const {
    const double most = static_cast<double>(scoring_.most_points) * opponents();
    return sums(tally_.players[seat].net_points, -most, most);
}

Estimate Estimates::contest_win_rate(int seat) const {
    return allow_for_stopping(rate_estimate(contest_wins(seat), confidence_), contest_win_sums(seat));
}

Estimate Estimates::mean_turns() const {
    return mean_estimate(sample(tally_.turns), bettor_ ? bettor_->stricter(confidence_) : confidence_, 1, std::nullopt);
}

Estimate Estimates::mean_points(int seat) const {
    const Moments& points = tally_.players[seat].points;
    if (cannot_bet_on_points()) return unbounded_points(sample(points), 0);
    return allow_for_stopping(mean_estimate(sample(points), confidence_, 0, scoring_.most_points),
                              sums(points, 0, scoring_.most_points));
}

Estimate Estimates::net_points(int seat) const {
    if (cannot_bet_on_points()) return unbounded_points(net(seat), -scoring_.most_points);
    const Estimate plain = mean_estimate(net(seat), confidence_, -scoring_.most_points, scoring_.most_points);
    if (!bettor_) return plain;
    const Estimate total = bettor_->widen({plain.value * opponents()}, net_sums(seat), confidence_);
    return {plain.value, total.low / opponents(), total.high / opponents(), plain.error};
}

Estimate Estimates::merit(int seat) const {
    if (players() > 1) return contest_win_rate(seat);
    return scoring_.fixed_length ? merit_in_points(seat) : negated(mean_turns());
}

Estimate Estimates::merit_in_points(int seat) const {
    const Estimate points = players() > 1 ? net_points(seat) : mean_points(seat);
    return scoring_.lowest_wins ? negated(points) : points;
}

BoundedSums Estimates::lead_sums(bool in_points) const {
    const Wide entries = Wide{tally_.sets} * rotations_;
    const double most = in_points ? 2.0 * scoring_.most_points : 1;
    return {tally_.lead.value(),
            {entries, entries * rotations_, entries * rotations_},
            static_cast<double>(rotations_),
            -most,
            most,
            static_cast<double>(in_points ? opponents() : kWholeWin)};
}

Estimate Estimates::lead(bool in_points) const {
    const BoundedSums bounded = lead_sums(in_points);
    const Sample gaps = Sample::per_entry(bounded.quantity, rotations_, tally_.sets).scaled(1 / bounded.units);
    if (in_points && cannot_bet_on_points()) return unbounded_points(gaps, bounded.least);
    return allow_for_stopping(mean_estimate(gaps, confidence_, bounded.least, bounded.most), bounded);
}

std::optional<double> Estimates::points_per_turn(int seat) const {
    const PlayerTally& player = tally_.players[seat];
    if (player.turns == 0) return std::nullopt;
    // Where the start rotates, each player has each head start equally often.
    const std::vector<int>& starts = scoring_.head_starts;
    const Wide head_starts = rotations_ == 1
                                 ? tally_.games.sum * starts[seat]
                                 : tally_.games.sum / rotations_ * std::accumulate(starts.begin(), starts.end(), 0);
    return static_cast<double>(player.points.sum - head_starts) / static_cast<double>(player.turns);
}

BoundedSums Estimates::sums(const Moments& quantity, double least, double most, double units) const {
    const int longest_entry = std::max(1, 2 * match_to_ - 1);
    return {quantity, tally_.games, static_cast<double>(rotations_ * longest_entry), least, most, units};
}

Estimate Estimates::rate(const Moments& quantity, double units) const {
    return allow_for_stopping(rate_estimate(sample(quantity).scaled(1 / units), confidence_),
                              sums(quantity, 0, 1, units));
}

/// Like a game's length, such points get an ordinary interval at a stricter level. If all sets were alike, another
/// outcome is taken to differ from them by a whole score.
Estimate Estimates::unbounded_points(const Sample& points, double least) const {
    const double confidence = bettor_.value().stricter(confidence_);
    if (points.scatter > 0) return mean_estimate(points, confidence, least, std::nullopt);
    double score = 1;
    for (const PlayerTally& player : tally_.players) score = std::max(score, sample(player.points).mean);
    return mean_estimate(points, confidence, std::max(least, points.mean - score), points.mean + score);
}

Estimate Estimates::allow_for_stopping(const Estimate& estimate, const BoundedSums& bounded) const {
    return bettor_ ? bettor_->widen(estimate, bounded, confidence_) : estimate;
}

}  // namespace dicelab
