#include "strategies/turn/exact/positions.h"

#include <algorithm>

namespace dicelab::turn {
namespace {

/// Of those who have had their last turn, only the leaders still matter.
void drop_beaten(const Rules& rules, int players, Position& position) {
    const auto contends = [&](int place) { return (position.contenders >> place & 1) != 0; };
    for (int place = position.to_follow + 1; place < players; ++place) {
        for (int other = position.to_follow + 1; other < players; ++other) {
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

Standing Position::standing() const {
    Standing standing(players);
    std::copy(scores.begin(), scores.end(), standing.scores.begin());
    standing.clock = clock;
    standing.contenders = contenders;
    standing.is_last_turn = is_last_turn;
    standing.to_follow = to_follow;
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
    Position position{.players = players};
    for (int place = 0; place < players; ++place) position.scores[place] = standing.score_at(place);
    for (int place = 0; keeps_only_needs && place < players; ++place)
        position.scores[place] = rules.whole_units_alike(position.scores[place]);
    position.contenders =
        (standing.contenders | standing.contenders << players) >> standing.seat & ((1U << players) - 1);
    if (has_roles) position.role = standing.seat_at(role_of_seat_0);
    if (keeps_round || (!rules.is_race() && !standing.is_last_turn)) {
        position.clock = standing.clock;
    } else if (rules.ending == Ending::round && !standing.is_last_turn) {
        position.clock = standing.clock % players;
    }
    if (standing.is_last_turn) {
        position.is_last_turn = true;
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

Lattice::Lattice(const Rules& rules, int its_players, bool has_roles)
    : players(its_players), roles(has_roles ? players : 1), unit(rules.graph->unit), levels(rules.units_to_win(0)) {
    for (int place = 0; place < players; ++place) size_of_role *= levels;
}

Position Lattice::position(std::uint32_t number) const {
    Position position{.players = players, .role = role_of(number), .contenders = (1U << players) - 1};
    for (int place = 0; place < players; ++place, number /= levels) position.scores[place] = unit * level_of(number);
    return position;
}

std::optional<std::uint32_t> Lattice::find(const Position& position) const {
    std::uint32_t number = position.role;
    for (int place = players; place-- > 0;) {
        const int level = position.scores[place] / unit;
        if (level * unit != position.scores[place] || level >= levels) return std::nullopt;
        number = number * levels + level;
    }
    return number;
}

PositionIndex::Packed PositionIndex::pack(const Position& position) {
    Packed packed;
    packed[0] = position.clock;
    packed[1] =
        position.contenders << 16 | position.role << 8 | position.to_follow << 1 | (position.is_last_turn ? 1 : 0);
    std::copy(position.scores.begin(), position.scores.end(), packed.begin() + 2);
    return packed;
}

Position PositionIndex::operator[](std::size_t number) const {
    if (lattice_) return lattice_->position(static_cast<std::uint32_t>(number));
    const std::uint32_t* packed = &words_[number * width_];
    Position position{.players = static_cast<int>(width_) - 2,
                      .clock = static_cast<int>(packed[0]),
                      .role = static_cast<int>(packed[1] >> 8 & 0xFF),
                      .to_follow = static_cast<int>(packed[1] >> 1 & 0x7F),
                      .contenders = packed[1] >> 16,
                      .is_last_turn = (packed[1] & 1) != 0};
    for (int place = 0; place < position.players; ++place) position.scores[place] = static_cast<int>(packed[place + 2]);
    return position;
}

std::size_t PositionIndex::slot_of(const std::uint32_t* packed) const {
    constexpr std::uint64_t kGolden = 0x9E3779B97F4A7C15;
    std::uint64_t hash = 0;
    for (std::size_t word = 0; word < width_; ++word)
        hash = (hash ^ hash >> 29 ^ std::uint64_t{packed[word]} << 20) * kGolden;
    const auto holds_other = [&](std::uint32_t entry) {
        std::uint32_t differences = 0;
        for (std::size_t word = 0; entry != 0 && word < width_; ++word)
            differences |= words_[(entry - 1) * width_ + word] ^ packed[word];
        return differences != 0;
    };
    std::size_t slot = hash >> 32 & (slots_.size() - 1);
    while (holds_other(slots_[slot])) slot = (slot + 1) & (slots_.size() - 1);
    return slot;
}

std::optional<std::uint32_t> PositionIndex::find(const Position& position) const {
    if (lattice_) return lattice_->find(position);
    const std::uint32_t entry = slots_[slot_of(pack(position).data())];
    return entry == 0 ? std::nullopt : std::optional(entry - 1);
}

std::uint32_t PositionIndex::add(const Position& position) {
    width_ = position.players + 2;
    const Packed packed = pack(position);
    std::uint32_t& entry = slots_[slot_of(packed.data())];
    if (entry != 0) return entry - 1;
    words_.insert(words_.end(), packed.begin(), packed.begin() + static_cast<std::ptrdiff_t>(width_));
    entry = static_cast<std::uint32_t>(++size_);
    if (3 * size_ > slots_.size()) {
        slots_.assign(2 * slots_.size(), 0);
        for (std::uint32_t number = 0; number < size_; ++number) slots_[slot_of(&words_[number * width_])] = number + 1;
    }
    return static_cast<std::uint32_t>(size_) - 1;
}

}  // namespace dicelab::turn
