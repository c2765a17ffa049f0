// A review finds where a strategy gives up what best play would get.
#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "analysis/csv.h"

namespace dicelab {

/// Describes the decisions of one kind, and what a strategy gives up in them.
struct KindOfError {
    std::string name;
    double times_a_game = 0;
    Estimate loss{};  ///< It loses this much per decision.
    Estimate cost{};  ///< It loses this much per game.
};

/// Sums what is given up in played games, in fixed point so that the order of the sets changes nothing.
class LossSums {
  public:
    static std::int64_t fixed_point(double loss) { return std::llround(loss * kUnits); }

    /// A set that is never added counts as one without decisions.
    void add_set(std::int64_t loss, std::int64_t decisions);
    KindOfError result(std::string name, std::uint64_t sets, int games_in_set, double confidence) const;

  private:
    static constexpr double kUnits = 1 << 30;

    Moments loss_;  // Its `by_games` counts decisions in place of games.
    Moments decisions_;
};

/// Keeps the costliest of any number of mistakes, and sums the rest. Of two that cost the same the earlier stays.
template <class Mistake>
class Costliest {
  public:
    explicit Costliest(std::size_t most) : most_(most) {}

    void add(const Mistake& mistake) {
        kept_.push_back(mistake);
        if (kept_.size() >= 2 * most_ + 1024) sort();
    }

    void add(const Costliest& later) {
        for (const Mistake& mistake : later.kept_) add(mistake);
        other_times += later.other_times;
        other_cost += later.other_cost;
    }

    /// Returns the kept mistakes, the costliest first. Only this call completes `other_times` and `other_cost`.
    const std::vector<Mistake>& sort() {
        std::stable_sort(kept_.begin(), kept_.end(),
                         [](const Mistake& a, const Mistake& b) { return a.loss * a.times > b.loss * b.times; });
        for (; kept_.size() > most_; kept_.pop_back()) {
            other_times += kept_.back().times;
            other_cost += kept_.back().loss * kept_.back().times;
        }
        return kept_;
    }

    double other_times = 0;
    double other_cost = 0;

  private:
    std::size_t most_;
    std::vector<Mistake> kept_;
};

struct ReviewSettings {
    std::size_t top = 1000;
    // These are for a review that plays games.
    std::uint64_t games = 0;
    std::uint64_t seed = 1;
    double confidence = 0.95;
};

/// A review is given in the terms that all games share.
struct Review {
    /// The row of a mistake has the situation, `choice` and `best`.
    struct Mistake {
        Row row;
        double loss;
        double times;
        std::string kind;
    };

    std::vector<Mistake> mistakes;  ///< The costliest comes first. The last may stand for all the rest.
    std::vector<KindOfError> kinds;
    KindOfError all;
    std::uint64_t games = 0;  ///< So many games were played. It is 0 if the review is exact.

    enum class Judge : std::uint8_t { best_response, best_play, learned_player };
    Judge judge = Judge::best_play;

    /// If this is set, the kinds are kinds of decision, right or wrong. Otherwise they are kinds of mistake.
    bool counts_every_decision = false;

    /// An exact review has the strategy's win rate, or the turns or points of one who plays alone.
    std::optional<double> result;

    /// These texts describe the few mistakes that lose most at once, each with its picture.
    std::vector<std::string> worst;

    /// Fills `mistakes` from `costliest`. `blank` is an empty row with the columns of a mistake.
    template <class Own, class Describe>
    void list(Costliest<Own> costliest, const Row& blank, Describe describe) {
        for (const Own& mistake : costliest.sort()) mistakes.push_back(describe(mistake));
        if (costliest.other_times > 0) {
            mistakes.push_back(
                {blank, costliest.other_cost / costliest.other_times, costliest.other_times, "the rest"});
        } else if (mistakes.empty()) {
            mistakes.push_back({blank, 0, 0, "no mistake"});
        }
    }
};

}  // namespace dicelab
