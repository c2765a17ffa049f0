#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "strategies/turn/expert/appraiser.h"

namespace dicelab::turn {

/// A lookahead says what the choices after a roll are worth to the mover, by the network and, under `Method::stages`,
/// by working out the rest of the stage. It belongs to one thread.
class Lookahead {
  public:
    /// This is a turn at one of its rolls. The sheets are empty if only the score lasts.
    struct Place {
        const Standing& standing;
        const Sheets& sheets;
        std::uint32_t node;
        int points;
    };

    /// A deep look also weighs the roll after the choice, where rolls are few.
    enum class Depth : std::uint8_t { shallow, deep };

    explicit Lookahead(const Knowledge& knowledge);

    /// Returns the worth of each choice that the place's sheets have found, or else of the bust. The worths last until
    /// the next call.
    std::span<const double> rate(const Place& place, std::uint32_t offer, std::span<const Choice> choices, Depth depth);
    /// Returns the worth of each branch of the place's node, with the best choice after it.
    std::span<const double> rate_branches(const Place& place);
    /// Returns the mean of those.
    double mean_of_branches(const Place& place);

    /// Returns whether a node has dice, and so few lists of choices that weighing them all is cheap.
    bool has_few_rolls(std::uint32_t node) const {
        constexpr std::size_t kFew = 8;
        const std::size_t branches = rules_.graph->nodes[node].branches.size();
        return branches > 1 && branches <= kFew;
    }
    /// Returns whether the stage from this node has further rolls, and is worked out.
    bool searches(std::uint32_t node) {
        return knowledge_.method() == Method::stages && stage_from(node).cell_of_node.size() > 1;
    }
    /// Returns whether the choice leads to a roll that was worked out with the stage, and that the network never sees.
    bool stays_in_stage(std::uint32_t node, const Choice& choice) {
        return !choice.is_move() && choice.goes_on() && choice.gain == 0 && searches(node) &&
               stage_from(node).cell_of_node.contains(choice.next);
    }

    /// Returns the `Reads` of all that it has looked at.
    std::uint8_t reads() const { return reads_; }

    Appraiser appraiser;

  private:
    const Stage& stage_from(std::uint32_t node);
    double worth_after(const Place& place, const Choice& choice, std::span<const SlotValue> writes,
                       bool is_deep = false);
    double gain_by_next_roll(const Sighting& sighting, int seat);
    /// Returns the stage that has the place's node, with its worths. It is null if that has no further rolls.
    const Stage* weighed_stage(const Place& place);

    const Knowledge& knowledge_;
    const Rules& rules_;
    std::uint8_t reads_;
    std::unique_ptr<Lookahead> deeper_;
    Sheets later_;
    Sheets trial_;
    Offer choices_;
    std::vector<double> worths_;
    std::vector<double> of_branches_;
    std::map<Choice, double> known_;
    std::unordered_map<std::uint32_t, const Stage*> known_stages_;
    // A stage has several decisions, so the latest is kept.
    std::optional<Expansion> expansion_;
    std::string key_;
    std::vector<double> cells_;
};

}  // namespace dicelab::turn
