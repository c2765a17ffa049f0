#include "sim/turn/score_walk.h"

#include <boost/container/flat_map.hpp>

namespace dicelab::turn {
namespace {

class ScoreWalk {
  public:
    ScoreWalk(const Strategy& strategy, const Rules& rules, int players, ScoreRange scores)
        : strategy_(strategy), rules_(rules), graph_(*rules.graph), scores_(scores), standing_(players) {}

    /// Returns false if it gives up.
    bool walk() {
        chances_of(waiting_, {0, graph_.nodes[Graph::kOpening].rank}).assign(scores_.count, 1);
        while (!waiting_.empty()) {
            constexpr std::size_t kMostChances = 5'000'000;
            throw_if_interrupted();
            auto [place, chances] = std::move(*waiting_.begin());
            waiting_.erase(waiting_.begin());
            if (place <= place_ || place.first > kHighestScore ||
                (waiting_.size() + results_.size()) * scores_.count > kMostChances)
                return false;
            place_ = place;
            roll(graph_.order[place_.second], chances);
        }
        return true;
    }

    std::vector<Distribution> distributions() const {
        std::vector<Distribution> all(scores_.count);
        for (int i = 0; i < scores_.count; ++i) {
            for (const auto& [result, chances] : results_) {
                if (chances[i] > 0) all[i].shares.push_back({result, chances[i]});
            }
        }
        return all;
    }

  private:
    using Chances = std::vector<double>;          // There is one for each score.
    using Place = std::pair<int, std::uint32_t>;  // This has the points of the turn, and the rank of a node.

    template <class Key>
    Chances& chances_of(boost::container::flat_map<Key, Chances>& all, const Key& key) const {
        return all.try_emplace(key, scores_.count).first->second;
    }

    void roll(std::uint32_t node, Chances& chances) {
        int begin = scores_.count;
        int end = 0;
        for (int i = 0; i < scores_.count; ++i) {
            if (chances[i] < kNegligibleChance) {
                chances[i] = 0;
            } else {
                begin = std::min(begin, i);
                end = i + 1;
            }
        }
        for (const Branch& branch : graph_.nodes[node].branches) {
            for (int first = begin, last = 0; first < end; first = last) {
                last = std::min(end, end_of_alike(first, graph_.offers[branch.offer]));
                take_branch(node, branch, chances, first, last);
            }
        }
    }

    /// Returns the first score after number `i` on which another choice of the offer reaches or passes the target.
    int end_of_alike(int i, const Offer& offer) const {
        const int to_target = rules_.target - scores_.first - i * scores_.step - place_.first;
        int nearest = kNoLimit;
        for (const Choice& choice : offer) {
            const int short_by = to_target - choice.gain;
            if (short_by > 0) nearest = std::min(nearest, short_by);
            if (short_by == 0 && rules_.overshoot_busts) nearest = 1;
        }
        return nearest == kNoLimit ? scores_.count : i + 1 + (nearest - 1) / scores_.step;
    }

    /// Follows a branch on the scores from number `first` to just before `last`.
    void take_branch(std::uint32_t node, const Branch& branch, const Chances& chances, int first, int last) {
        const int points = place_.first;
        const auto flow = [&](Chances& into) {
            const double chance = branch.chance;
#pragma GCC unroll 4
            for (int i = first; i < last; ++i) into[i] += chances[i] * chance;
        };
        const auto chances_after = [&](const Choice& choice) -> Chances& {
            return choice.goes_on() ? chances_of(waiting_, {points + choice.gain, graph_.nodes[choice.next].rank})
                                    : chances_of(results_, choice.result(points));
        };
        standing_.scores[0] = scores_.first + first * scores_.step;
        const auto choices = Limits(rules_, standing_.score()).allowed(graph_.offers[branch.offer], points, scratch_);
        if (choices.size() < 2) return flow(chances_after(choices.empty() ? Choice() : choices[0]));
        if (!strategy_.is_random())
            return flow(
                chances_after(choices[strategy_.choose({rules_, standing_, node, points, branch.offer, choices})]));
        for (const Choice& choice : choices) {
            Chances& into = chances_after(choice);
            for (int i = first; i < last; ++i)
                into[i] += chances[i] * branch.chance / static_cast<double>(choices.size());
        }
    }

    const Strategy& strategy_;
    const Rules& rules_;
    const Graph& graph_;
    ScoreRange scores_;
    Standing standing_;
    boost::container::flat_map<Place, Chances> waiting_;
    boost::container::flat_map<TurnResult, Chances> results_;
    Place place_{-1, 0};  // The turn is being rolled here.
    Offer scratch_;
};

}  // namespace

std::optional<std::vector<Distribution>> tabulate_scores(const Strategy& strategy, const Rules& rules, int players,
                                                         ScoreRange scores) {
    try {
        ScoreWalk walk(strategy, rules, players, scores);
        return walk.walk() ? std::optional(walk.distributions()) : std::nullopt;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

}  // namespace dicelab::turn
