#include <algorithm>
#include <map>

#include "analysis/differences.h"
#include "analysis/report/measures.h"

namespace dicelab {
namespace {

/// Climbs by a quarter at a time until the win rate has clearly fallen, and then halves the gaps beside the best.
class ThresholdSearch {
  public:
    ThresholdSearch(const Thresholds& thresholds, const Trial& trial) : thresholds_(thresholds), trial_(trial) {
        constexpr double kClearFall = 0.7;
        const int most = std::max(1, (thresholds.most + thresholds.unit - 1) / thresholds.unit);
        for (int units = 1; attempt(units) && units < most;
             units = std::min(most, std::max(units + 1, units * 5 / 4))) {
            if (tried_.at(units).win_rate < kClearFall * best()->second.win_rate) break;
        }
        while (!tried_.empty() && narrow()) {
        }
    }

    void add_to(Measures& measures) const {
        if (tried_.empty()) return;
        std::vector<Contender> contenders;
        contenders.reserve(tried_.size());
        for (const auto& [units, tried] : tried_) contenders.push_back({tried.matchup.get(), &tried.tally});
        const auto gaps = gaps_to_best(contenders, std::distance(tried_.begin(), best()), 0, trial_.schedule(),
                                       trial_.confidence, trial_.isa);
        // Those that were not tried lie between two that were.
        int low = best()->first;
        int high = low;
        auto gap = gaps.begin();
        for (auto at = tried_.begin(); at != tried_.end(); ++at, ++gap) {
            if (gap->high < 0) continue;
            low = std::min(low, at == tried_.begin() ? at->first : std::prev(at)->first + 1);
            high = std::max(high, std::next(at) == tried_.end() ? at->first : std::next(at)->first - 1);
        }
        const double unit = thresholds_.unit;
        const Measure rate = trial_.win_rate("best_threshold_win_rate", best()->second.matchup, 1);
        measures.all.push_back(
            {"best_threshold", {unit * best()->first, unit * low, unit * high}, rate.games, std::nullopt, true});
        measures.all.push_back(rate);
    }

  private:
    struct Tried {
        std::shared_ptr<const Matchup> matchup;
        Tally tally;
        double win_rate;
    };

    std::map<int, Tried>::const_iterator best() const {
        return std::max_element(tried_.begin(), tried_.end(),
                                [](auto& a, auto& b) { return a.second.win_rate < b.second.win_rate; });
    }

    /// Tries a threshold, and returns false if its turns may never end.
    bool attempt(int units) {
        try {
            const auto matchup = thresholds_.seat(units * thresholds_.unit);
            const Tally tally = trial_.play(matchup);
            tried_.emplace(
                units, Tried{matchup, tally,
                             Estimates(tally, matchup->scoring(), trial_.schedule(), trial_.confidence).wins(0).mean});
        } catch (const InputError&) {
            return false;
        }
        return true;
    }

    bool narrow() {
        const auto at = best();
        const int below = at == tried_.begin() ? at->first : std::prev(at)->first;
        const int above = std::next(at) == tried_.end() ? at->first : std::next(at)->first;
        const int middle = at->first;
        const bool has_lower = middle - below > 1 && attempt((below + middle) / 2);
        const bool has_higher = above - middle > 1 && attempt((middle + above) / 2);
        return has_lower || has_higher;
    }

    const Thresholds& thresholds_;
    const Trial& trial_;
    std::map<int, Tried> tried_;  // The keys are thresholds, in units.
};

}  // namespace

void add_best_threshold(const Thresholds& thresholds, const Trial& trial, Measures& measures) {
    ThresholdSearch(thresholds, trial).add_to(measures);
}

}  // namespace dicelab
