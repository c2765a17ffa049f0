#include "sim/turn/player.h"

#include <boost/container_hash/hash.hpp>
#include <numeric>

#include "base/interrupt.h"
#include "base/text.h"
#include "sim/turn/turn.h"

namespace dicelab::turn {

int grain_of(const Rules& rules, const Standing& start) {
    return std::accumulate(start.scores.begin(), start.scores.end(), rules.graph->unit,
                           [](int a, int b) { return std::gcd(a, b); });
}

Player::Player(std::shared_ptr<const Rules> rules, std::shared_ptr<const Strategy> strategy, int players, int grain)
    : rules_(std::move(rules)),
      strategy_(std::move(strategy)),
      grain_(grain),
      viewer_(strategy_->sight().value_or(Sight()), *rules_, players, grain) {
    if (rules_->lasting) return;
    const std::optional<Sight> sight = strategy_->sight();
    Distribution far;
    if (sight && sight->is_blind() && rules_->is_race() && rules_->target > 2 * grain) {
        Standing standing(players);
        standing.scores[0] = grain;
        far = tabulate(*strategy_, *rules_, standing);
    }
    is_drawn_ = sight && has_few_distributions(*sight, far);
    if (is_drawn_) table_ = RaceTable::make(*strategy_, *rules_, players, grain, far.reach);
}

bool Player::has_few_distributions(const Sight& sight, const Distribution& far) const {
    // This counts the branches followed, over all distances to the target that matter.
    constexpr double kMostBlindWork = 1e8;
    constexpr double kMostWork = 1e6;  // This counts standings times branches.
    constexpr double kLevelsInRound = 50;
    constexpr double kRoundsOfRace = 50;
    if (sight.is_blind())
        return static_cast<double>(far.work) * std::min(far.reach, rules_->target) / rules_->graph->unit <=
               kMostBlindWork;
    // A strategy that sees everyone has listed its standings already.
    if (sight.everyone) return true;
    const double levels =
        rules_->is_race() ? static_cast<double>(rules_->target) / grain_ : rules_->rounds * kLevelsInRound;
    const double rounds = !sight.round ? 1 : rules_->is_race() ? kRoundsOfRace : rules_->rounds;
    return levels * (sight.leader ? levels : 1) * rounds * static_cast<double>(rules_->graph->branches) <= kMostWork;
}

std::size_t Player::OutlookHash::operator()(const Outlook& outlook) const {
    return boost::hash_range(outlook.begin(), outlook.end());
}

const Player::Known& Player::known(const Standing& standing) const {
    const Outlook outlook = outlook_of(*strategy_, *rules_, standing);
    {
        const std::shared_lock lock(distributions_mutex_);
        if (const auto found = distributions_.find(outlook); found != distributions_.end()) return found->second;
    }
    const Distribution* elsewhere = strategy_->known_distribution(standing);
    Distribution own = elsewhere != nullptr ? Distribution() : tabulate(*strategy_, *rules_, standing);
    DrawTable table(elsewhere != nullptr ? *elsewhere : own);
    const std::unique_lock lock(distributions_mutex_);
    return distributions_.try_emplace(outlook, Known{std::move(own), elsewhere, std::move(table)}).first->second;
}

const Distribution& Player::distribution(const Standing& standing) const {
    if (const Distribution* at_hand = strategy_->known_distribution(standing)) return *at_hand;
    const Known& found = known(standing);
    return found.elsewhere != nullptr ? *found.elsewhere : found.own;
}

const RaceTable& Player::race_table() const {
    if (!is_table_filled_.load(std::memory_order_acquire)) {
        const std::lock_guard lock(table_mutex_);
        if (!is_table_filled_) table_->fill();
        is_table_filled_.store(true, std::memory_order_release);
    }
    return *table_;
}

const ChoiceMemo& Player::memo() const {
    std::call_once(has_memo_, [&] { memo_.emplace(*rules_->graph, viewer_); });
    return *memo_;
}

/// Plays a turn on the rolls of `next_roll`, and shows `hear` each step. Returns no result if the rolls run out.
template <class NextRoll, class Hear>
std::optional<TurnResult> Player::roll_turn(const Standing& standing, const GameKey& key, std::uint32_t number,
                                            NextRoll next_roll, Hear hear) const {
    TurnStream seeds(key, Purpose::decision_seed, number);
    for (Turn turn(*rules_, standing.score());; throw_if_interrupted()) {
        const std::optional<std::size_t> roll = next_roll(turn.node());
        if (!roll) return std::nullopt;
        turn.roll(*roll);
        const std::size_t place = turn.ask(*strategy_, *rules_, standing, seeds, turn.decisions());
        hear(turn.step(place));
        if (const std::optional<TurnResult> result = turn.take(place)) return result;
    }
}

TurnResult Player::play_turn(const Standing& standing, const GameKey& key, Stream& dice, std::uint32_t turn) const {
    if (table_ && !standing.is_last_turn) return race_table().draw(standing, dice.word(turn));
    if (is_drawn_) return draw_table(standing).draw(dice.word(turn));
    TurnStream words(key, Purpose::refinement, turn);
    const auto next_roll = [&](std::uint32_t node) {
        return std::optional(rules_->graph->pool_of(node).draw(words.next()));
    };
    return roll_turn(standing, key, turn, next_roll, [](const Step& /*step*/) {}).value();
}

std::vector<Step> Player::show_turn(const Standing& standing, const GameKey& key, std::uint32_t turn) const {
    if (is_drawn_) {
        const TurnResult result = draw_table(standing).draw(Stream(key, Purpose::dice).word(turn));
        return trace_result(*strategy_, *rules_, standing, result, key, turn);
    }
    return roll_out_turn(standing, key, turn);
}

std::vector<Step> Player::roll_out_turn(const Standing& standing, const GameKey& key, std::uint32_t turn) const {
    TurnStream words(key, Purpose::refinement, turn);
    const auto next_roll = [&](std::uint32_t node) {
        return std::optional(rules_->graph->pool_of(node).draw(words.next()));
    };
    std::vector<Step> steps;
    roll_turn(standing, key, turn, next_roll, [&](const Step& step) { steps.push_back(step); });
    return steps;
}

}  // namespace dicelab::turn
