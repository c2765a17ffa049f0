#include "sim/run_for_it/seat.h"

#include <cmath>

#include "base/supervision.h"
#include "base/text.h"

namespace dicelab::run_for_it {

Rules own_rules(const turn::Rules& rules) { return {rules.target, static_cast<Retry>(rules.values["retry"])}; }

Seat::Seat(std::shared_ptr<const turn::Rules> rules, std::shared_ptr<const turn::Player> player,
           const turn::Standing& start)
    : turn_rules_(std::move(rules)),
      player_(std::move(player)),
      strategy_(player_->strategy()),
      rules_(own_rules(*turn_rules_)),
      start_(start) {
    const turn::Graph& graph = *turn_rules_->graph;
    const std::size_t run = find_name("run", graph.memory_names).value();
    // A chain does not tell whether the opening was rolled again, so the first node with each run stands for all.
    for (auto node = static_cast<std::uint32_t>(graph.nodes.size()); node-- > 0;) {
        for (const turn::Branch& branch : graph.nodes[node].branches) {
            const turn::Offer& offer = graph.offers[branch.offer];
            if (offer.size() == 2)
                places_[graph.nodes[node].memory[run]][graph.nodes[offer[1].next].memory[run]] = {node, branch.offer};
        }
    }
}

turn::Standing Seat::standing_of(std::span<const int> scores, std::uint32_t turn) const {
    turn::Standing standing(start_.players);
    std::copy(scores.begin(), scores.end(), standing.scores.begin());
    standing.clock = start_.clock + static_cast<int>(turn);
    return standing;
}

bool Seat::ask(const turn::Standing& standing, int run_before, int run, std::uint32_t seed) const {
    const Place place = places_[run_before][run];
    const turn::Offer& offer = turn_rules_->graph->offers[place.offer];
    return offer[strategy_.choose(
                     {*turn_rules_, standing, place.node, kPointsPerDie * run_before, place.offer, offer, 0, 0, seed})]
        .stops();
}

bool Seat::stops(const StopQuestion& question, Coin& coin) const {
    const LanePolicy& policy = lane_policy();
    const int run = question.run;
    if (policy.kind == LanePolicy::Kind::coin) return coin.flip(question.turn, run);
    if (policy.kind == LanePolicy::Kind::none)
        return ask(standing_of(question.scores, question.turn), question.run_before, run,
                   coin.seed(question.turn, run));
    return ((policy.table != nullptr ? policy.table->stops_at(rules_, question.scores) : policy.stops) >> (run - 1) &
            1) != 0;
}

/// Returns the runs at which the turn ends, or none if that also rests on the run before.
std::optional<Chain> Seat::stops_at(std::span<const int> scores, const turn::Sight& sight) const {
    const turn::Standing standing = standing_of(scores, 0);
    const int longest = rules_.longest_choice(scores[0]);
    Chain stops = lengths_from(longest + 1);
    // The opening roll can give any run, so a distribution shows every run at which its player stops.
    if (const turn::Distribution* distribution = strategy_.known_distribution(standing)) {
        for (const turn::Share& share : distribution->shares) stops |= (1U << share.result / kPointsPerDie) >> 1;
        return stops;
    }
    for (int run = 1; run <= longest; ++run) {
        const bool is_stop = ask(standing, 0, run, 0);
        stops |= (is_stop ? 1U : 0) << (run - 1);
        for (int before = 1; sight.single_gains && before < run; ++before) {
            if (ask(standing, before, run, 0) != is_stop) return std::nullopt;
        }
    }
    return stops;
}

LanePolicy Seat::make_lane_policy() const {
    constexpr double kMostAsked = 800'000;
    constexpr double kMostKnown = 4'000'000;
    if (strategy_.is_random()) return {LanePolicy::Kind::coin};
    const std::optional<turn::Sight> sight = strategy_.sight();
    if (!sight) return {.obstacle = strategy_.why_no_sight()};
    if (sight->round) return {.obstacle = "reads round_number"};
    const LanePolicy by_gain{.obstacle = "chooses by the gain of a roll, and not by the run and the scores alone"};
    const int goal = rules_.goal();
    Scores scores(start_.players);
    if (sight->is_blind()) {
        const std::optional<Chain> stops = stops_at(scores, *sight);
        return stops ? LanePolicy{LanePolicy::Kind::fixed, *stops} : by_gain;
    }
    const int digits = sight->everyone ? start_.players : 2;
    const double positions = std::pow(goal, digits);
    if (positions > (strategy_.known_distribution(start_) != nullptr ? kMostKnown : kMostAsked))
        return {.obstacle = "reads the scores, which have too many values for a table at this target"};
    if (turn::grain_of(*turn_rules_, start_) != kPointsPerDie && !sight->only_needs)
        return {.obstacle = "reads the scores, and --from has one that is no multiple of 5"};
    std::vector<std::uint8_t> bytes;
    Phase phase("working out a strategy", positions);
    for (std::size_t position = 0; position < static_cast<std::size_t>(positions); ++position) {
        phase.at(static_cast<double>(position));
        // Where the others are not seen, the first positions hold all the answers.
        if (!sight->everyone && !sight->leader && std::cmp_greater_equal(position, goal)) {
            bytes.push_back(bytes[position - goal]);
            continue;
        }
        for (std::size_t place = 0, rest = position; place < scores.size(); ++place, rest /= goal)
            scores[place] = std::cmp_less(place, digits) ? kPointsPerDie * static_cast<int>(rest % goal) : scores[1];
        const std::optional<Chain> stops = stops_at(scores, *sight);
        if (!stops) return by_gain;
        bytes.push_back(static_cast<std::uint8_t>(*stops));
    }
    // A table that is the same everywhere, but for the runs that win, need not be looked up.
    bool is_fixed = true;
    for (std::size_t position = 0; is_fixed && position < bytes.size(); ++position)
        is_fixed = bytes[position] == (bytes[0] | lengths_from(goal - static_cast<int>(position % goal)));
    if (is_fixed) return {LanePolicy::Kind::fixed, bytes[0]};
    const auto sees = sight->everyone ? StopTable::Sees::everyone : StopTable::Sees::leader;
    return {LanePolicy::Kind::table, 0, &table_.emplace(sees, goal, std::move(bytes))};
}

const LanePolicy& Seat::lane_policy() const {
    if (has_policy_.load(std::memory_order_acquire)) return policy_;
    const std::lock_guard lock(mutex_);
    try {
        if (!has_policy_) policy_ = make_lane_policy();
    } catch (const InputError&) {
        // The plain engine asks only about the positions that a game comes to.
        policy_.obstacle = "has no answer in some position";
    }
    has_policy_.store(true, std::memory_order_release);
    return policy_;
}

}  // namespace dicelab::run_for_it
