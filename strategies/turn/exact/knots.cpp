#include "strategies/turn/exact/knots.h"

#include <algorithm>

#include "sim/supervision.h"
#include "sim/turn/components.h"

namespace dicelab::turn {
namespace {

class KnotSearch {
  public:
    explicit KnotSearch(Solution& solution)
        : solution_(solution), found_(solution.findings), rules_(solution.rules()), players_(solution.start().players) {
        for (const int penalty : rules_.graph->penalties) results_.insert(results_.begin(), -penalty);
        results_.push_back(0);
        for (const int row : solution.turn().bankable_rows) {
            if (row > 0) results_.push_back(row * rules_.graph->unit);
        }
    }

    Knots run() {
        Phase phase("listing positions", 0);
        ComponentSearch search;
        const auto next = [&](std::uint32_t position, std::size_t& cursor) {
            phase.at(0);
            return next_successor(position, cursor);
        };
        const auto close = [&](std::span<const std::uint32_t> positions) {
            Knot knot{static_cast<std::uint32_t>(knots_.positions.size()), static_cast<std::uint32_t>(positions.size()),
                      0, positions.size() > 1};
            for (const std::uint32_t position : positions) {
                knots_.knot_of[position] = static_cast<std::uint32_t>(knots_.all.size());
                knot.depth = std::max(knot.depth, least_depth_[position]);
                knot.loops |= leads_to_itself_[position];
            }
            knots_.positions.insert(knots_.positions.end(), positions.begin(), positions.end());
            // Most turns lead to higher scores, so a sweep from those carries its news furthest.
            const auto is_later = [&](auto a, auto b) {
                return found_.positions[a].total() > found_.positions[b].total();
            };
            std::stable_sort(knots_.positions_of(knot).begin(), knots_.positions_of(knot).end(), is_later);
            for (std::uint32_t place = 0; place < knot.size; ++place)
                knots_.places[knots_.positions_of(knot)[place]] = place;
            knots_.all.push_back(knot);
        };
        for (int starter = 0; starter < (solution_.opponents().empty() ? 1 : players_); ++starter) {
            Standing start = solution_.start();
            start.seat = starter;
            // From any other position than the opening, the first listed always starts.
            if (starter == 0 || start.is_opening())
                search.explore(add_position(solution_.scope().folding.fold(rules_, start)), next, close);
        }
        return std::move(knots_);
    }

  private:
    int role_of(std::uint32_t position) const { return found_.positions[position].role; }

    /// The next position that a turn of `position` can lead to; `cursor` counts its results.
    std::optional<std::uint32_t> next_successor(std::uint32_t position, std::size_t& cursor) {
        const Standing standing = solution_.standing_of(position);
        const Limits limits(rules_, standing.score());
        const UnrolledTurn& turn = solution_.turn();
        const int most = std::min(limits.most_points, (turn.last_row(limits) + turn.circuit->reach) * turn.unit);
        const Law* fixed = role_of(position) == 0 ? nullptr : &solution_.opponents()[role_of(position)]->law(standing);
        while (cursor < (fixed != nullptr ? fixed->shares.size() : results_.size())) {
            const TurnResult result = fixed != nullptr ? fixed->shares[cursor++].result : results_[cursor++];
            if (fixed == nullptr && result > most) break;
            if (fixed == nullptr && result > 0 && result < limits.least_bank) continue;
            const Sequel sequel = solution_.sequel(standing, role_of(position), result);
            if (!sequel.next) continue;
            const std::uint32_t next = add_position(*sequel.next);
            if (next == position) leads_to_itself_[position] = true;
            if (knots_.knot_of[next] != kOpen) {
                least_depth_[position] = std::max(least_depth_[position], knots_.all[knots_.knot_of[next]].depth + 1);
                continue;
            }
            if (std::exchange(last_entered_[position], next) == next) continue;
            --cursor;  // to come back to it, once its depth may be known
            return next;
        }
        return std::nullopt;
    }

    std::uint32_t add_position(const Position& position) {
        const std::uint32_t number = found_.positions.add(position);
        if (number < knots_.knot_of.size()) return number;
        if (number >= 2 * kMostPositions)
            refuse_to_solve(rules_, players_, fmt::format("more than {} positions", rough_count(2 * kMostPositions)),
                            kUseGoalPoints);
        knots_.knot_of.push_back(kOpen);
        knots_.places.push_back(0);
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
    std::vector<TurnResult> results_;  // all that a turn can have, rising
    Knots knots_;

    // By position.
    std::vector<std::uint32_t> last_entered_;
    std::vector<std::uint32_t> least_depth_;
    std::vector<bool> leads_to_itself_;
};

}  // namespace

Knots find_knots(Solution& solution) { return KnotSearch(solution).run(); }

}  // namespace dicelab::turn
