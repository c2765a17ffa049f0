#include "strategies/turn/exact/positions.h"

#include <algorithm>

namespace dicelab::turn {
namespace {

/// Of those who have had their last turn, only the leaders still matter.
void drop_beaten(const Rules& rules, int players, Position& position) {
    const auto contends = [&](int place) { return (position.contenders >> place & 1) != 0; };
    for (int place = static_cast<int>(position.to_follow) + 1; place < players; ++place) {
        for (int other = static_cast<int>(position.to_follow) + 1; other < players; ++other) {
            const int score = position.scores[place];
            const bool loses_tie = rules.ties == Ties::earlier && other < place && position.scores[other] == score;
            if (contends(other) && (rules.is_better(position.scores[other], score) || loses_tie))
                position.contenders &= ~(1U << place);
        }
    }
    for (int place = 0; place < players; ++place) {
        if (!contends(place)) position.scores[place] = 0;
    }
}

/// A first bank tells 0 from every other score, so under that rule no other score becomes 0.
int lowered_score(const Rules& rules, int score, int drop) {
    return std::max(score - drop, rules.first_bank > rules.least_bank ? std::min(score, rules.graph->unit) : 0);
}

void lower_scores(const Folding& folding, const Rules& rules, int players, Position& position) {
    int lowest = kNoLimit;
    int highest = 0;
    for (int place = 0; place < players; ++place) {
        if (folding.drops_beaten && (position.contenders >> place & 1) == 0) continue;
        lowest = std::min(lowest, position.scores[place]);
        highest = std::max(highest, position.scores[place]);
    }
    const int unit = rules.graph->unit;
    int drop = !folding.keeps_only_gaps                            ? 0
               : rules.first_bank > rules.least_bank && lowest > 0 ? lowest - unit
                                                                   : lowest;
    if (highest - drop > folding.ceiling) drop += (highest - drop - folding.ceiling + unit - 1) / unit * unit;
    for (int place = 0; place < players; ++place)
        position.scores[place] = lowered_score(rules, position.scores[place], drop);
}

}  // namespace

Standing Position::standing(int players) const {
    Standing standing(players);
    std::copy(scores.begin(), scores.end(), standing.scores.begin());
    standing.clock = static_cast<int>(clock);
    standing.contenders = contenders;
    standing.is_last_turn = is_last_turn != 0;
    standing.to_follow = static_cast<int>(to_follow);
    return standing;
}

Folding widest_folding(const Rules& rules) {
    return {.drops_beaten = true, .keeps_only_gaps = rules.graph->penalties.empty() && !rules.overshoot_busts};
}

void Folding::suit(const Rules& rules, const Sight& sight) {
    has_roles = true;
    keeps_round |= sight.round;
    drops_beaten &= sight.only_gaps || sight.is_blind();
    keeps_only_gaps &= sight.only_gaps || (sight.is_blind() && !(sight.catches_up && rules.is_race()));
}

Position Folding::fold(const Rules& rules, const Standing& standing, int role_of_seat_0) const {
    const int players = standing.players;
    Position position;
    for (int place = 0; place < players; ++place) position.scores[place] = standing.score_at(place);
    position.contenders =
        (standing.contenders | standing.contenders << players) >> standing.seat & ((1U << players) - 1);
    if (has_roles) position.role = standing.seat_at(role_of_seat_0);
    if (keeps_round || (!rules.is_race() && !standing.is_last_turn)) {
        position.clock = standing.clock;
    } else if (rules.ending == Ending::round && !standing.is_last_turn) {
        position.clock = standing.clock % players;
    }
    if (standing.is_last_turn) {
        position.is_last_turn = 1;
        position.to_follow = standing.to_follow;
        if (drops_beaten && players > 2) drop_beaten(rules, players, position);
    }
    if (standing.is_last_turn || !rules.is_race()) lower_scores(*this, rules, players, position);
    return position;
}

std::optional<Standing> find_stand_in(const Rules& rules, Standing near,
                                      const std::function<bool(const Standing&)>& is_known) {
    for (;;) {
        if (is_known(near)) return near;
        int& highest = *std::max_element(near.scores.begin(), near.scores.end());
        const int lower = lowered_score(rules, highest, rules.graph->unit);
        if (std::exchange(highest, lower) == lower) return std::nullopt;
    }
}

std::size_t PositionIndex::slot_of(const Position& position) const {
    constexpr std::uint64_t kGolden = 0x9E3779B97F4A7C15;
    std::uint64_t hash = position.clock << 9 | position.role << 7 | position.to_follow << 5 |
                         position.is_last_turn << 4 | position.contenders;
    for (const std::int32_t score : position.scores)
        hash = (hash ^ hash >> 29 ^ static_cast<std::uint64_t>(score) << 20) * kGolden;
    std::size_t slot = hash >> 32 & (slots_.size() - 1);
    while (slots_[slot] != 0 && positions_[slots_[slot] - 1] != position) slot = (slot + 1) & (slots_.size() - 1);
    return slot;
}

std::optional<std::uint32_t> PositionIndex::find(const Position& position) const {
    const std::uint32_t entry = slots_[slot_of(position)];
    return entry == 0 ? std::nullopt : std::optional(entry - 1);
}

std::uint32_t PositionIndex::add(const Position& position) {
    std::uint32_t& entry = slots_[slot_of(position)];
    if (entry != 0) return entry - 1;
    positions_.push_back(position);
    entry = static_cast<std::uint32_t>(positions_.size());
    if (3 * positions_.size() > slots_.size()) {
        slots_.assign(2 * slots_.size(), 0);
        for (std::uint32_t number = 0; number < positions_.size(); ++number)
            slots_[slot_of(positions_[number])] = number + 1;
    }
    return static_cast<std::uint32_t>(positions_.size()) - 1;
}

}  // namespace dicelab::turn
