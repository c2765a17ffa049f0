// Histograms count how many games had each length, each final score and each margin.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "sim/outcome.h"

namespace dicelab {

/// Counts games by value.
using Histogram = std::map<std::int64_t, std::uint64_t>;

struct Histograms {
    Histogram turns;
    std::vector<Histogram> points;   ///< There is one for each seat.
    std::vector<Histogram> margins;  ///< Each seat has one, of its own points minus the best opponent's.

    Histograms& operator+=(const Histograms& other);
    friend bool operator==(const Histograms&, const Histograms&) = default;
};

/// Gathers histograms game by game. Small values, which are nearly all, are counted in arrays.
class HistogramCounter {
  public:
    explicit HistogramCounter(int players, bool lowest_wins = false)
        : points_(players), margins_(players), sign_(lowest_wins ? -1 : 1) {}

    void add(const Outcome& game);
    Histograms result() const;

  private:
    class Counter {
      public:
        void add(std::int64_t value) {
            ++(value >= -kSmall && value < kSmall ? small_[value + kSmall] : large_[value]);
        }
        Histogram result() const;

      private:
        static constexpr std::int64_t kSmall = 256;
        std::array<std::uint64_t, 2 * kSmall> small_{};
        Histogram large_;
    };

    Counter turns_;
    std::vector<Counter> points_;
    std::vector<Counter> margins_;
    int sign_;  // This factor makes the best score the highest.
};

}  // namespace dicelab
