#include "sim/tally.h"

#include <cassert>

namespace dicelab {

PlayerTally& PlayerTally::operator+=(const PlayerTally& other) {
    wins += other.wins;
    points += other.points;
    net_points += other.net_points;
    double_wins += other.double_wins;
    match_wins += other.match_wins;
    turns += other.turns;
    starts += other.starts;
    wins_starting += other.wins_starting;
    return *this;
}

Tally& Tally::operator+=(const Tally& other) {
    assert(players.size() == other.players.size());
    sets += other.sets;
    games += other.games;
    first_mover_wins += other.first_mover_wins;
    turns += other.turns;
    if (other.lead) lead = lead.value_or(Moments{}) += *other.lead;
    for (std::size_t seat = 0; seat < players.size(); ++seat) players[seat] += other.players[seat];
    ties.resize(std::max(ties.size(), other.ties.size()));
    for (std::size_t i = 0; i < other.ties.size(); ++i) {
        ties[i].ties += other.ties[i].ties;
        ties[i].shares += other.ties[i].shares;
    }
    return *this;
}

}  // namespace dicelab
