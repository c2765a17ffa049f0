#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace dicelab {

/// Counts things that fair dice show with a known chance, such as sixes or one player's doubles, and finds the count
/// that is least likely. The chances are exact, so that it can be trusted on a single short game.
class DiceCheck {
  public:
    /// Records that `what` came up `times` times in one roll. `chances[k]` is the chance that it comes up k times.
    void add(const std::string& what, std::span<const double> chances, int times);

    struct Oddest {
        std::string what;
        int times = 0;
        double expected = 0;
        /// Fair dice give any of the counts as far out as this one with at most this chance.
        double chance = 1;
    };

    /// Returns the least likely count, or nothing if no dice were rolled.
    std::optional<Oddest> oddest() const;

  private:
    struct Count {
        int times = 0;
        double expected = 0;
        int least = 0;                   // The first of `chances` is for this count.
        std::vector<double> chances{1};  // The negligible ends are cut off.
    };

    std::map<std::string, Count> counts_;
};

}  // namespace dicelab
