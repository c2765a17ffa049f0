// This file solves how to bear off unopposed in the fewest rolls, for every way to have up to 15 checkers at home.
#pragma once

#include <array>
#include <vector>

#include "sim/gioul/play.h"

namespace dicelab::gioul {

inline constexpr int kHomePositions = 54'264;

/// Returns the index of a home position, which is 0 with no checker left. Every step lowers it.
int home_index(const Side& side);

/// Returns whether either side could still come to a point that the other holds or could come to.
constexpr bool can_block(const Side& one, const Side& other, Direction direction) {
    return (points_up_to(highest(one.held())) & opposing_points(points_up_to(highest(other.held())), direction)) != 0;
}

class BearOffTable {
  public:
    /// `climbs` says whether a double is a ladder. If `later` is given, that holds for one roll only, and `later` for
    /// the rest.
    explicit BearOffTable(bool climbs, const BearOffTable* later = nullptr);

    /// All of the side's checkers must be home.
    double mean_rolls(const Side& side) const { return entries_[home_index(side)].mean_rolls; }

    /// Returns the mean rolls that are left after the best play of a double from this place of the ladder on.
    double mean_rolls_after(const Side& side, int place) const { return entries_[home_index(side)].at_place[place]; }

    /// Returns the best step of a play that nothing can block, with all checkers home. Ties go as for `rear`.
    Step best_step(const Play& play) const;

  private:
    /// Holds the mean rolls to come from a position, both before a roll and with numbers still to play.
    struct Entry {
        double mean_rolls = 0;
        double after_play = 0;
        std::array<double, 6> with_number{};
        std::array<double, kLadderLength> at_place{};
    };

    void solve(const Side& side, const BearOffTable* later);

    bool climbs_;
    std::vector<Entry> entries_;
};

/// Returns the table, which one thread builds when it is first asked for and all then share.
const BearOffTable& bear_off_table(bool climbs);

/// The side is to roll. Throws an InputError unless all checkers are home.
double mean_rolls_to_bear_off(const Rules& rules, const Side& side);

}  // namespace dicelab::gioul
