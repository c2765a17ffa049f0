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
    /// `chances[k]` is that of `what` coming k times in this roll, and it came `times` times.
    void add(const std::string& what, std::span<const double> chances, int times);

    struct Oddest {
        std::string what;
        int times = 0;
        double expected = 0;
        /// A bound on how often fair dice give any of the counts as far out as this one.
        double chance = 1;
    };

    /// None if nothing was rolled.
    std::optional<Oddest> oddest() const;

  private:
    struct Count {
        int times = 0;
        double expected = 0;
        int least = 0;                   // the count that the first of `chances` is for
        std::vector<double> chances{1};  // without the negligible ends
    };

    std::map<std::string, Count> counts_;
};

}  // namespace dicelab
