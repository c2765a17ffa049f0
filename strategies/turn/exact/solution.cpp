#include "strategies/turn/exact/solution.h"

#include <bit>

#include "base/supervision.h"
#include "base/text.h"

namespace dicelab::turn {
namespace {

Folding folding_for(const Rules& rules, const Solution::Opponents& opponents, bool is_lattice) {
    Folding folding = widest_folding(rules);
    folding.keeps_only_needs = is_lattice && opponents.empty() && rules.first_bank == rules.least_bank;
    for (std::size_t seat = 1; seat < opponents.size(); ++seat) {
        const Sight sight = opponents[seat]->strategy().sight().value();
        if (sight.round && (rules.is_race() || rules.ties == Ties::play_on)) {
            throw InputError(
                "a best response to a strategy that sees round_number needs a game of fixed length: give rounds, and "
                "ties=share or ties=earlier");
        }
        folding.suit(rules, sight);
    }
    return folding;
}

class BestPlay final : public Strategy {
  public:
    explicit BestPlay(std::shared_ptr<const Solution> solution) : solution_(std::move(solution)) {}

    std::size_t choose(const Decision& decision) const override {
        return solution_->turn_values_at(solution_->nearest(decision.standing))
            ->best(decision.choices, decision.points);
    }

    std::optional<Sight> sight() const override {
        const Folding& folding = solution_->scope().folding;
        return Sight{.everyone = true,
                     .round = folding.keeps_round,
                     .only_gaps = folding.keeps_only_gaps && folding.drops_beaten,
                     .only_needs = folding.keeps_only_needs};
    }

    void add_to_outlook(const Rules& /*rules*/, const Standing& standing, Outlook& outlook) const override {
        outlook.push_back(static_cast<int>(solution_->nearest(standing)));
    }

    const Distribution* known_distribution(const Standing& standing) const override {
        const auto position = solution_->find(standing);
        if (!position || solution_->findings.distributions[*position].is_cut) return nullptr;
        return &solution_->findings.distributions[*position].distribution;
    }

    /// A solution that is too large for a race table costs a look into main memory at each turn.
    double work_of_game() const override {
        constexpr std::size_t kLarge = 1 << 18;
        constexpr double kWorkWithoutTable = 7'500;
        return solution_->findings.positions.size() > kLarge ? kWorkWithoutTable : 0;
    }

    double work_of_outlook() const override { return solution_->turn().work; }

    void prefetch(const Standing& standing) const override {
        constexpr std::size_t kCacheLine = 64;
        if (const auto position = solution_->find(standing)) {
            const BestDistribution& best = solution_->findings.distributions[*position];
            for (std::size_t byte = 0; byte < sizeof best + kCacheLine - 1; byte += kCacheLine)
                __builtin_prefetch(reinterpret_cast<const char*>(&best) + std::min(byte, sizeof best - 1));
        }
    }

  private:
    std::shared_ptr<const Solution> solution_;
};

}  // namespace

Solution::Solution(std::shared_ptr<const Rules> rules, std::shared_ptr<const Circuit> circuit, const Standing& start,
                   Opponents opponents, Listing listing)
    : rules_(std::move(rules)),
      start_(start),
      opponents_(std::move(opponents)),
      is_lattice_(listing == Listing::lattice_if_it_suits && is_solved_as_lattice(*rules_, start)),
      scope_(scope_of_solution(*rules_, *circuit, start, folding_for(*rules_, opponents_, is_lattice_), is_lattice_)),
      turn_(std::move(circuit), rules_->graph->unit, scope_.horizon) {
    findings.players = start.players;
    if (is_lattice_) findings.positions = PositionIndex(Lattice(*rules_, start.players, !opponents_.empty()));
    // Players who both played for the fewest points could often be sure of none, and would then tie for ever.
    const bool could_tie_for_ever = rules_->lowest_wins && rules_->ties == Ties::play_on && start.players > 1;
    if (!could_tie_for_ever) turn_.points = mean_points_in(turn_, *rules_);
}

Transition Solution::transition(const Standing& standing, int role, TurnResult result) const {
    const Rules& rules = *rules_;
    Standing after = standing;
    end_turn(rules, after, result);
    Transition transition;
    if (after.players == 1) {
        transition.at_once[0] =
            rules.is_race() ? -1 : (after.scores[0] - standing.scores[0]) * (rules.lowest_wins ? -1 : 1);
    } else if (after.is_over || (standing.is_last_turn && standing.to_follow == 0)) {
        // A tie that is played on is shared with a minute chance. Otherwise one that never ends could be worth
        // anything.
        constexpr double kChanceOfSharing = 1e-10;
        transition.weight = after.is_over ? 0 : 1 - kChanceOfSharing;
        const double share = (1 - transition.weight) / std::popcount(after.contenders);
        for (int seat = 0; seat < after.players; ++seat)
            transition.at_once[seat] = (after.contenders >> seat & 1) != 0 ? share : 0;
    }
    if (after.is_over) return transition;
    transition.next = scope_.folding.fold(rules, after, role);
    transition.seats_on = after.seat;
    return transition;
}

Values Solution::values_after(const Transition& transition) const {
    Values values = transition.at_once;
    if (!transition.next) return values;
    const auto later = findings.values_at(findings.positions.find(*transition.next).value());
    for (int place = 0, seat = transition.seats_on; place < start_.players;
         ++place, seat = seat + 1 == start_.players ? 0 : seat + 1)
        values[seat] += transition.weight * later[place];
    return values;
}

Stakes Solution::stakes_of(std::uint32_t position) const {
    const Standing standing = standing_of(position);
    return {turn_, *rules_->graph, Limits(*rules_, standing.score()),
            [&](TurnResult result) { return values_after(transition(standing, 0, result))[0]; }};
}

std::optional<std::uint32_t> Solution::find(const Standing& standing) const {
    Position position = scope_.folding.fold(*rules_, standing);
    position.role = 0;
    return findings.positions.find(position);
}

std::uint32_t Solution::nearest(const Standing& standing) const {
    if (const auto position = find(standing)) return *position;
    const bool sees_whole_race =
        rules_->is_race() && !standing.is_last_turn && (scope_.horizon + 1) * turn_.unit >= rules_->target;
    std::optional<std::uint32_t> near;
    const auto is_known = [&](const Standing& other) { return (near = find(other)).has_value(); };
    if (!sees_whole_race) find_stand_in(*rules_, standing, is_known);
    if (near) return *near;
    throw InputError("no game that was solved comes to the scores {}", to_text(standing));
}

void Solution::for_each_turn(std::span<const std::uint32_t> positions,
                             const std::function<void(std::uint32_t, const TurnValues&)>& use) const {
    TurnOptimizer optimizer(turn_, *rules_->graph);
    for (std::size_t first = 0; first < positions.size(); first += TurnOptimizer::kTurnsAtOnce) {
        const auto some = positions.subspan(first, std::min(TurnOptimizer::kTurnsAtOnce, positions.size() - first));
        std::vector<Stakes> stakes;
        for (const std::uint32_t position : some) stakes.push_back(stakes_of(position));
        optimizer.weigh(std::move(stakes));
        for (std::size_t lane = 0; lane < some.size(); ++lane) use(some[lane], optimizer.values(lane));
    }
}

Solution::Latest& Solution::latest_of_thread() const {
    const std::lock_guard lock(latest_mutex_);
    return latest_[std::this_thread::get_id()];
}

void Solution::expect(std::vector<std::uint32_t> positions) const {
    Latest& latest = latest_of_thread();
    latest.expected = std::move(positions);
    // What the thread did before must not show in the last bits of the values.
    latest.weighed.clear();
    latest.values.reset();
}

std::shared_ptr<const TurnValues> Solution::turn_values_at(std::uint32_t position) const {
    Latest& latest = latest_of_thread();
    if (latest.values && latest.position == position) return latest.values;
    if (std::ranges::count(latest.weighed, position) == 0) {
        const auto first = std::ranges::find(latest.expected, position);
        const auto count = std::min<std::ptrdiff_t>(latest.expected.end() - first, TurnOptimizer::kTurnsAtOnce);
        std::vector<std::uint32_t> some = count == 0 ? std::vector{position} : std::vector(first, first + count);
        std::vector<Stakes> stakes;
        stakes.reserve(some.size());
        for (const std::uint32_t one : some) stakes.push_back(stakes_of(one));
        if (!latest.optimizer) latest.optimizer = std::make_unique<TurnOptimizer>(turn_, *rules_->graph);
        latest.weighed.clear();
        latest.optimizer->weigh(std::move(stakes));
        latest.weighed = std::move(some);
    }
    const auto lane = std::ranges::find(latest.weighed, position) - latest.weighed.begin();
    latest.values = std::make_shared<TurnValues>(latest.optimizer->values(lane));
    latest.position = position;
    return latest.values;
}

std::vector<std::string> Solution::warnings() const {
    std::vector<std::string> all;
    if (scope_.beyond >= kRarestTurn) {
        all.push_back(
            fmt::format("to keep within its limits, the solver leaves out turns of more than {} points. No play has "
                        "such a turn more often than {:.0e}, so that is the most that best play gives up in a turn",
                        scope_.horizon * turn_.unit, scope_.beyond));
    }
    if (findings.unsettled > 0) {
        all.push_back(
            fmt::format("best replies cycle at {} positions, where optimal takes the choices that come nearest to a "
                        "best reply to each other; the chances that it goes by are off there by up to {:.2e}",
                        with_commas(findings.unsettled), findings.disagreement));
    }
    return all;
}

std::shared_ptr<const Strategy> make_best_play(std::shared_ptr<const Solution> solution) {
    return std::make_shared<BestPlay>(std::move(solution));
}

}  // namespace dicelab::turn
