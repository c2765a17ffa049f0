// A stage is the part of a turn in which the numbers of a position cannot change: a roll, and all that plain choices
// without a gain lead to. The solver works it out in place, and stores a position only where a stage begins.
#pragma once

#include <array>
#include <limits>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

#include "sim/turn/component_search.h"
#include "sim/turn/rules.h"

namespace dicelab::turn {

/// This is the worth of a choice that the position does not allow.
inline constexpr double kNotAllowed = -std::numeric_limits<double>::infinity();

/// Each exit and each step of a stage has a *cell*, which is its place in a list of worths or of chances.
struct Stage {
    /// An exit is a move, or a plain choice that leaves the stage. The first is the bust of a roll without a choice.
    struct Exit {
        Choice choice;
        std::uint32_t cell;
        bool stands_for_twins = false;  ///< It is also the exit of its move's twins, which is right unless it goes on.
    };
    /// A step is a roll, whose links are its offers, or an offer, whose links are its choices.
    struct Step {
        static constexpr std::uint32_t kRoll = ~0U;

        std::uint32_t cell;
        std::uint32_t node;
        std::uint32_t offer;
        std::uint32_t first_roll;
        std::uint32_t begin;
        std::uint32_t otherwise;  ///< The links from here on count only if no earlier one is allowed.
        std::uint32_t end;
    };
    /// A run is so many steps in a row that have the same shape. Weighing by runs reads less, and has loops whose ends
    /// the CPU can guess.
    struct Run {
        bool is_roll;
        std::uint32_t ordinary;
        std::uint32_t links;
        std::uint32_t steps = 0;
    };
    static constexpr std::uint32_t kBustCell = 0;

    std::vector<Exit> exits;
    std::vector<Step> steps;  ///< Each comes after those that it leads to, so the last is the first roll.
    std::vector<Run> runs;
    std::vector<std::uint32_t> cells_of_steps;
    std::uint32_t cells = 0;
    /// These are the cells of the offers that may have no ordinary choice, each list of exits once.
    std::vector<std::uint32_t> doubtful_offers;
    bool offers_bust = false;  ///< Some list has the first exit as a choice.
    // A link is a cell, with its chance in a roll, and with the choice's place or the graph's offer.
    std::vector<std::uint32_t> links;
    std::vector<double> chances;
    std::vector<std::uint32_t> labels;
    std::vector<std::uint32_t> place_of_cell;  ///< Each cell has its place among the exits, or among the steps.
    std::unordered_map<std::uint32_t, std::uint32_t> cell_of_node;

    /// Works out the worth of each step from those of the exits, and returns that of the first roll.
    double weigh(std::span<double> worths) const;
    /// Does the same for several positions at once, with the same results.
    static constexpr std::size_t kLanes = 8;
    using Lanes = std::array<double, kLanes>;
    Lanes weigh(std::span<Lanes> worths) const;
    /// Returns the cell that best play takes in an offer. Among equal worths the highest preference wins.
    std::uint32_t pick(const Step& offer, std::span<const double> worths, std::span<const int> preferences) const;
    /// Returns the place of that choice among those that a player is offered.
    std::size_t best_among(const Step& offer, std::span<const Choice> choices, std::span<const double> worths,
                           std::span<const int> preferences) const;
    /// Returns the cell that a roll or an offer links to under this label.
    std::uint32_t linked(const Step& step, std::uint32_t label) const;

    const Step& step_at(std::uint32_t cell) const { return steps[place_of_cell[cell]]; }
    const Step& roll_of(std::uint32_t node) const { return step_at(cell_of_node.at(node)); }
    const Step& offer_of(std::uint32_t node, std::uint32_t offer) const {
        return step_at(linked(roll_of(node), offer));
    }
    /// Lets a chance of 1 run from the first roll to the exits. `decide(offer, chance)` hands on an offer's chance.
    template <class Decide>
    void spread(std::vector<double>& by_cell, Decide decide) const {
        by_cell.assign(cells, 0);
        by_cell[steps.back().cell] = 1;
        for (std::size_t place = steps.size(); place-- > 0;) {
            const Step& step = steps[place];
            const double chance = by_cell[step.cell];
            if (chance == 0) continue;
            if (step.offer != Step::kRoll) {
                decide(step, chance);
                continue;
            }
            for (std::uint32_t link = step.begin; link < step.end; ++link)
                by_cell[links[link]] += chance * chances[link];
        }
    }
};

/// Returns whether a worth is as good as the best, but for rounding.
inline bool is_as_good(double worth, double best) { return worth >= best - 1e-12 * (1 + (best < 0 ? -best : best)); }

/// This makes each stage of a game once. All threads share it.
class Stages {
  public:
    explicit Stages(const Rules& rules) : rules_(rules) {}

    /// Returns the stage that begins with the roll of this node.
    const Stage& from(std::uint32_t node, bool merges_twins = true) const;

  private:
    class Builder;

    bool stays_in_stage(const Choice& choice) const;

    const Rules& rules_;
    mutable std::mutex mutex_;
    mutable std::map<std::pair<std::uint32_t, bool>, std::unique_ptr<Stage>> stages_;
    mutable ComponentSearch search_;
    mutable std::unordered_map<std::uint32_t, int> depths_;
};

}  // namespace dicelab::turn
