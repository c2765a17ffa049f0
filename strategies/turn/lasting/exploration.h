// An exploration lists all the positions that a game can reach, and says in which order to work them out.
#pragma once

#include <deque>
#include <functional>

#include "strategies/turn/lasting/expansion.h"
#include "strategies/turn/lasting/position_table.h"

namespace dicelab::turn {

class Exploration {
  public:
    /// A visit gets an expansion that has gone to a position, and follows the exits that count. It may add numbers to
    /// `notes`. Visits run on all threads.
    using Visit = std::function<void(Expansion& expansion, std::vector<double>& notes)>;

    /// All that is given must outlive this.
    Exploration(const Rules& rules, const Stages& stages, const Keying& keying)
        : rules_(rules), stages_(stages), keying_(keying) {}

    // A copy would refer to what the original has found.
    Exploration(const Exploration&) = delete;
    Exploration(Exploration&&) = default;

    /// Adds a position from which play begins, and returns its number.
    std::uint32_t add_start(const Standing& standing, const Sheets& sheets, std::uint32_t node, int points);

    /// Visits every position that the starts lead to. Throws a TooLargeToSolve, which names `remedy`, past the limit.
    /// If it `must_be_quick`, it throws as soon as it is not.
    void explore(const Visit& visit, std::uint64_t most_positions, std::string_view remedy, bool must_be_quick = false);
    /// Returns whether the game is solved within about half a minute. That rests on counted work, and not on a clock.
    bool is_quick() const { return is_quick_; }

    /// Calls `work` for each set of positions that lead to each other, after all the sets that it leads to. The flag
    /// is off for a set of positions that do not lead to each other or to themselves. Calls run on all threads.
    using Work = std::function<void(Expansion& expansion, std::span<const std::uint32_t> positions, bool is_loop)>;
    void for_each_component(const Work& work) const;

    void go_to(std::uint32_t position, Expansion& expansion) const {
        expansion.go_to(table.key(position), nodes_[position]);
    }
    /// Returns where the arrivals of a position lead, but for those that end the game.
    std::span<const std::uint32_t> successors(std::uint32_t position) const { return found_[position].successors; }
    std::span<const double> notes(std::uint32_t position) const { return found_[position].notes; }

    /// Calls `sweep` on a loop until the largest change that it returns is only rounding. Throws an InputError if that
    /// does not come.
    void settle(Expansion& expansion, std::span<const std::uint32_t> loop, const std::function<double()>& sweep) const;

    PositionTable table;

  private:
    /// The positions of a batch are visited together on one thread, and what they find stays where it was written.
    struct Batch {
        std::vector<std::uint32_t> successors;
        std::vector<double> notes;
    };
    struct Found {
        std::span<const std::uint32_t> successors;
        std::span<const double> notes;
    };
    struct Draft;

    std::uint32_t add(std::string_view key, std::uint32_t node);
    void visit_batch(std::uint32_t begin, std::uint32_t end, const Visit& visit, Draft& draft) const;
    void keep(Draft& draft);

    const Rules& rules_;
    const Stages& stages_;
    Keying keying_;
    bool is_quick_ = true;
    std::vector<std::uint32_t> nodes_;
    std::deque<Batch> batches_;
    std::deque<Found> found_;
};

}  // namespace dicelab::turn
