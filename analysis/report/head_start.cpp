// A seat's win rate rises about in proportion to how far its head start lies above the mean. That slope is measured
// along the way, and says which head starts to try next: first those that should even the seats, and then their
// neighbours.
#include "analysis/report/head_start.h"

#include <cmath>
#include <map>
#include <numeric>

#include "base/supervision.h"

namespace dicelab {
namespace {

/// Work is counted in about nanoseconds.
constexpr double kWorkOfTry = 6e8;
constexpr std::size_t kMostPlayedTries = 6;
constexpr std::size_t kMostExactTries = 16;
/// Head starts that narrow the gap by less than this are not worth explaining to the players.
constexpr double kLeastGainOfStart = 0.001;
constexpr std::uint64_t kFirstTriedSet = std::uint64_t{1} << 59;

/// Head starts are by seat, and in units. The least is 0.
using Units = std::vector<int>;
using Rates = std::vector<double>;

Units from_zero(Units units) {
    const int least = std::ranges::min(units);
    for (int& own : units) own -= least;
    return units;
}

double gap_between(const Rates& rates) { return std::ranges::max(rates) - std::ranges::min(rates); }

class HeadStartSearch {
  public:
    HeadStartSearch(const Appraiser& appraiser, const Lineup& table, HeadStarts scores, const Trial& trial)
        : appraiser_(appraiser),
          table_(table),
          scores_(std::move(scores)),
          none_(table.strategies.size()),
          best_(none_) {
        const Prepared plain = appraiser.prepare(table);
        games_ = trial.may_play_fewer ? appraiser.affordable(plain, trial.games, kWorkOfTry) : trial.games;
        const Appraisal first = appraiser.appraise(plain, games_, kFirstTriedSet);
        note(none_, first);
        // To begin with, a head start of a whole game's points is taken to be worth two even shares.
        slope_ = (plain.facts.scoring.lowest_wins ? -2.0 : 2.0) / static_cast<double>(none_.size()) * scores_.unit /
                 std::max<double>(scores_.unit, first.mean_points.value);
        if (gap_of(first.win_rates).low <= 0) return;
        Phase phase("trying head starts");
        const std::size_t most = std::min(scores_.most_tries, first.games == 0 ? kMostExactTries : kMostPlayedTries);
        for (std::optional<Units> next; tried_.size() < most && (next = most_promising());) {
            phase.report(static_cast<double>(tried_.size()) / static_cast<double>(most));
            note(*next, appraiser.appraise(appraiser.prepare(table_at(*next)), games_, kFirstTriedSet));
        }
    }

    void add_to(Measures& measures) const {
        const Appraisal last = appraiser_.appraise(appraiser_.prepare(table_at(best_)), games_, 0);
        for (std::size_t seat = 0; seat < best_.size(); ++seat) {
            // A head start is a setting and no estimate, so it has no interval.
            const double points = best_[seat] * scores_.unit;
            measures.all.push_back({"head_start", {points, points, points}, 0, static_cast<int>(seat)});
        }
        measures.all.push_back({"head_start_gap", gap_of(last.win_rates), last.games});
    }

  private:
    Lineup table_at(const Units& units) const {
        Lineup table = table_;
        Units points = units;
        for (int& own : points) own *= scores_.unit;
        if (units != none_) table.from = scores_.position(points);
        return table;
    }

    static Rates above_mean(const Units& units) {
        const double mean = std::accumulate(units.begin(), units.end(), 0.0) / static_cast<double>(units.size());
        Rates above;
        for (const int own : units) above.push_back(own - mean);
        return above;
    }

    void note(const Units& units, const Appraisal& appraisal) {
        Rates& rates = tried_[units];
        for (const Estimate& rate : appraisal.win_rates) rates.push_back(rate.value);
        if (gap_between(rates) < gap_between(tried_.at(best_)) - kLeastGainOfStart) best_ = units;
        const Rates above = above_mean(units);
        for (std::size_t seat = 0; seat < rates.size(); ++seat) {
            products_ += above[seat] * (rates[seat] - tried_.at(none_)[seat]);
            squares_ += above[seat] * above[seat];
        }
        if (products_ * slope_ > 0) slope_ = products_ / squares_;
    }

    double expected_gap(const Units& units) const {
        Rates rates = tried_.at(best_);
        const Rates before = above_mean(best_);
        const Rates after = above_mean(units);
        for (std::size_t seat = 0; seat < rates.size(); ++seat) rates[seat] += slope_ * (after[seat] - before[seat]);
        return gap_between(rates);
    }

    /// Returns the untried head starts with the smallest expected gap, unless that is far from the best so far.
    std::optional<Units> most_promising() const {
        constexpr double kHopeful = 2;
        const Rates& rates = tried_.at(best_);
        Rates wanted;
        for (std::size_t seat = 0; seat < rates.size(); ++seat) wanted.push_back(best_[seat] - rates[seat] / slope_);
        std::vector<Units> candidates;
        // Only the differences count, so there are as many ways to round as seats.
        for (const double exact : wanted) {
            Units& rounded = candidates.emplace_back();
            for (const double own : wanted)
                rounded.push_back(
                    static_cast<int>(std::lround(std::clamp<double>(own - exact, -kHighestScore, kHighestScore))));
        }
        for (std::size_t seat = 0; seat < rates.size(); ++seat) {
            for (const int change : {-1, 1}) candidates.emplace_back(best_)[seat] += change;
        }
        std::optional<Units> next;
        for (Units units : candidates) {
            units = from_zero(units);
            for (int& own : units) own = std::min(own, scores_.most / scores_.unit);
            if (!tried_.contains(units) && (!next || expected_gap(units) < expected_gap(*next))) next = units;
        }
        const bool is_hopeless = next && squares_ > 0 && expected_gap(*next) > kHopeful * gap_between(rates);
        return is_hopeless ? std::nullopt : next;
    }

    const Appraiser& appraiser_;
    const Lineup& table_;
    HeadStarts scores_;
    Units none_;
    Units best_;
    std::uint64_t games_ = 0;
    std::map<Units, Rates> tried_;
    // The slope is in win rate for a unit. It is fitted by least squares.
    double slope_ = 0;
    double products_ = 0;
    double squares_ = 0;
};

}  // namespace

void add_head_starts(const Appraiser& appraiser, const Lineup& table, const Trial& trial, Measures& measures) {
    if (std::optional<HeadStarts> scores = appraiser.head_starts(table))
        HeadStartSearch(appraiser, table, std::move(*scores), trial).add_to(measures);
}

}  // namespace dicelab
