#include "sim/turn/endless.h"

#include <boost/dynamic_bitset.hpp>

#include "base/interrupt.h"
#include "base/text.h"

namespace dicelab::turn {
namespace {

using Units = boost::dynamic_bitset<>;

/// Returns a set in which bit k says whether a turn can bank k units, up to `most`.
Units bankable_units(const Graph& graph, int most) {
    Units bankable(most + 1);
    // This is a window on the coming rows, since a gain reaches only so far.
    const std::size_t window = std::min(most, graph.most_gain / graph.unit) + 1;
    std::vector<std::vector<std::uint32_t>> waiting(window);
    std::vector<int> seen_at(graph.nodes.size(), -1);
    waiting[0].push_back(Graph::kOpening);
    for (int units = 0; units <= most; ++units) {
        throw_if_interrupted();
        for (auto& nodes = waiting[units % window]; !nodes.empty();) {
            const std::uint32_t node = nodes.back();
            nodes.pop_back();
            if (std::exchange(seen_at[node], units) == units) continue;
            for (const Branch& branch : graph.nodes[node].branches) {
                for (const Choice& choice : graph.offers[branch.offer]) {
                    const int after = units + choice.gain / graph.unit;
                    if (after > most) continue;
                    if (choice.stops()) bankable.set(after);
                    if (choice.goes_on()) waiting[after % window].push_back(choice.next);
                }
            }
        }
    }
    return bankable;
}

/// Follows the scores of one player who may not pass the target.
class ExactRace {
  public:
    explicit ExactRace(const Rules& rules) : rules_(rules), unit_(rules.graph->unit), can_finish_(rules.target + 1) {
        const Units bankable = bankable_units(*rules.graph, rules.target / unit_);
        for (std::size_t units = bankable.find_next(0); units != Units::npos; units = bankable.find_next(units))
            amounts_.push_back(static_cast<int>(units) * unit_);
        can_finish_.set(rules.target);
        for (bool has_grown = true; std::exchange(has_grown, false);) {
            for (int score = rules.target - 1; score >= 0; --score) {
                if (!can_finish_[score] && any_next(score, [&](int next) { return can_finish_[next]; })) {
                    can_finish_.set(score);
                    has_grown = true;
                }
            }
        }
    }

    /// Returns a score, if any, that a player can come to from `start` and from which the target is out of reach.
    std::optional<int> dead_end(int start) const {
        bool has_any = false;
        for (int score = 0; score < rules_.target; ++score)
            has_any |= !can_finish_[score] && (score % unit_ == 0 || score % unit_ == start % unit_);
        if (!has_any) return std::nullopt;
        Units seen(rules_.target + 1);
        seen.set(start);
        for (std::vector<int> waiting{start}; !waiting.empty();) {
            const int score = waiting.back();
            waiting.pop_back();
            if (!can_finish_[score]) return score;
            any_next(score, [&](int next) {
                if (next < rules_.target && !seen.test_set(next)) waiting.push_back(next);
                return false;
            });
        }
        return std::nullopt;
    }

  private:
    template <class Test>
    bool any_next(int score, Test test) const {
        throw_if_interrupted();
        const auto least = std::lower_bound(amounts_.begin(), amounts_.end(), Limits(rules_, score).least_bank);
        for (auto amount = least; amount != amounts_.end() && score + *amount <= rules_.target; ++amount) {
            if (test(score + *amount)) return true;
        }
        const std::vector<int>& penalties = rules_.graph->penalties;
        return std::any_of(penalties.begin(), penalties.end(),
                           [&](int penalty) { return test(std::max(0, score - penalty)); });
    }

    const Rules& rules_;
    int unit_;
    std::vector<int> amounts_;
    Units can_finish_;
};

bool can_bank(const Graph& graph, int least) {
    const auto stops = [](const Offer& offer) {
        return std::any_of(offer.begin(), offer.end(), [](auto& choice) { return choice.stops(); });
    };
    return std::any_of(graph.offers.begin(), graph.offers.end(), stops) &&
           graph.most_points.value_or(kNoLimit) >= std::max(1, least);
}

}  // namespace

void require_an_end(const Rules& rules, const Standing& start) {
    // Moves decide how a game with a sheet or a board ends, so only playing or solving can show that it does not.
    if (rules.lasting) return;
    const auto scores = std::span(start.scores).first(start.players);
    const bool breaks_ties = start.players > 1 && !rules.ends_at_once() && rules.ties == Ties::play_on;
    const int least = *std::max_element(scores.begin(), scores.end()) == 0 ? rules.first_bank : rules.least_bank;
    if ((rules.is_race() || breaks_ties) && !can_bank(*rules.graph, least)) {
        throw InputError("a game of {} could never end, since no turn can bank {}", printable(rules.game),
                         least > 1 ? fmt::format("{} points", least) : "anything");
    }
    if (!rules.overshoot_busts) return;
    if (breaks_ties && rules.graph->penalties.empty()) {
        throw InputError(
            "with overshoot=bust a tie at the target could never end; give ties=share or ties=earlier, or "
            "ending=at-once");
    }
    const ExactRace race(rules);
    std::optional<int> stuck;
    for (const int score : scores) {
        stuck = race.dead_end(score);
        if (!stuck) return;
    }
    throw InputError("with overshoot=bust a game of {} could never end: from a score of {} no turns reach exactly {}",
                     printable(rules.game), stuck.value(), rules.target);
}

}  // namespace dicelab::turn
