#include "strategies/turn/exact/components.h"

#include <algorithm>

#include "base/supervision.h"
#include "sim/turn/component_search.h"

namespace dicelab::turn {
namespace {

class PositionSearch {
  public:
    explicit PositionSearch(Solution& solution)
        : solution_(solution), found_(solution.findings), rules_(solution.rules()), players_(solution.start().players) {
        for (const int penalty : rules_.graph->penalties) results_.insert(results_.begin(), -penalty);
        results_.push_back(0);
        for (const int row : solution.turn().bankable_rows) {
            if (row > 0) results_.push_back(row * rules_.graph->unit);
        }
    }

    Components run() {
        Phase phase("listing positions", 0);
        ComponentSearch search;
        const auto next = [&](std::uint32_t position, std::size_t& cursor) {
            phase.at(0);
            return next_successor(position, cursor);
        };
        const auto close = [&](std::span<const std::uint32_t> positions) {
            Component component{static_cast<std::uint32_t>(components_.positions.size()),
                                static_cast<std::uint32_t>(positions.size()), 0, positions.size() > 1};
            for (const std::uint32_t position : positions) {
                components_.component_of[position] = static_cast<std::uint32_t>(components_.all.size());
                component.depth = std::max(component.depth, least_depth_[position]);
                component.loops |= leads_to_itself_[position];
            }
            components_.positions.insert(components_.positions.end(), positions.begin(), positions.end());
            // Most turns lead to higher scores, so a sweep from those carries its news furthest.
            const auto is_later = [&](auto a, auto b) {
                return found_.positions[a].total() > found_.positions[b].total();
            };
            std::stable_sort(components_.positions_of(component).begin(), components_.positions_of(component).end(),
                             is_later);
            for (std::uint32_t place = 0; place < component.size; ++place)
                components_.places[components_.positions_of(component)[place]] = place;
            components_.all.push_back(component);
        };
        for (int starter = 0; starter < (solution_.opponents().empty() ? 1 : players_); ++starter) {
            Standing start = solution_.start();
            start.seat = starter;
            // From any other position than the opening, the first listed always starts.
            if (starter == 0 || start.is_opening())
                search.explore(add_position(solution_.scope().folding.fold(rules_, start)), next, close);
        }
        return std::move(components_);
    }

  private:
    int role_of(std::uint32_t position) const { return found_.positions[position].role; }

    /// Returns the next position that a turn of `position` can lead to; `cursor` counts its results.
    std::optional<std::uint32_t> next_successor(std::uint32_t position, std::size_t& cursor) {
        const Standing standing = solution_.standing_of(position);
        const Limits limits(rules_, standing.score());
        const UnrolledTurn& turn = solution_.turn();
        const int most = std::min(limits.most_points, (turn.last_row(limits) + turn.circuit->reach) * turn.unit);
        const Distribution* fixed =
            role_of(position) == 0 ? nullptr : &solution_.opponents()[role_of(position)]->distribution(standing);
        while (cursor < (fixed != nullptr ? fixed->shares.size() : results_.size())) {
            const TurnResult result = fixed != nullptr ? fixed->shares[cursor++].result : results_[cursor++];
            if (fixed == nullptr && result > most) break;
            if (fixed == nullptr && result > 0 && result < limits.least_bank) continue;
            const Transition transition = solution_.transition(standing, role_of(position), result);
            if (!transition.next) continue;
            const std::uint32_t next = add_position(*transition.next);
            if (next == position) leads_to_itself_[position] = true;
            if (components_.component_of[next] != kOpen) {
                least_depth_[position] =
                    std::max(least_depth_[position], components_.all[components_.component_of[next]].depth + 1);
                continue;
            }
            if (std::exchange(last_entered_[position], next) == next) continue;
            --cursor;  // The search comes back to this result, once its depth may be known.
            return next;
        }
        return std::nullopt;
    }

    std::uint32_t add_position(const Position& position) {
        const std::uint32_t number = found_.positions.add(position);
        if (number < components_.component_of.size()) return number;
        if (number >= 2 * kMostPositions)
            refuse_to_solve(rules_, players_, fmt::format("more than {} positions", rough_count(2 * kMostPositions)),
                            kUseExpert);
        components_.component_of.push_back(kOpen);
        components_.places.push_back(0);
        last_entered_.push_back(kOpen);
        least_depth_.push_back(0);
        leads_to_itself_.push_back(false);
        return number;
    }

    static constexpr std::uint32_t kOpen = ~0U;

    Solution& solution_;
    Findings& found_;
    const Rules& rules_;
    int players_;
    std::vector<TurnResult> results_;  // These are all that a turn can have, in rising order.
    Components components_;

    // These have an entry for each position.
    std::vector<std::uint32_t> last_entered_;
    std::vector<std::uint32_t> least_depth_;
    std::vector<bool> leads_to_itself_;
};

}  // namespace

Components find_components(Solution& solution) { return PositionSearch(solution).run(); }

}  // namespace dicelab::turn
