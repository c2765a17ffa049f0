// A prospect is a way out of a stage, with all that its worth rests on.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "strategies/turn/lasting/expansion.h"

namespace dicelab::turn {

struct Prospect {
    std::uint32_t cell;
    std::uint32_t position;
    std::int32_t reward;
    std::uint16_t winners;
    std::uint8_t shift;
    bool ends_turn : 1;
    /// It leads to where players could go round for ever and lose nothing by it. It is then marked down by a trifle, so
    /// that whoever gains from an end makes for it.
    bool may_stall : 1;

    /// Returns what it is worth to the player at `place`.
    double worth(const double* values, int players, int place) const {
        constexpr double kTrifle = 1e-10;
        const double plain = plain_worth(values, players, place);
        if (!may_stall) return plain;
        if (ends_turn && players > 1) return plain - kTrifle * (plain - 1.0 / players);
        return place == 0 ? plain - kTrifle * (1 + std::abs(plain)) : plain;
    }

  private:
    double plain_worth(const double* values, int players, int place) const {
        if (players == 1) return reward + (winners == 0 ? values[position] : 0);
        if (winners != 0) return (winners >> place & 1) / static_cast<double>(std::popcount(winners));
        if (players == 2) return shift == place ? values[position] : 1 - values[position];
        return values[std::size_t{position} * players + (place + players - shift) % players];
    }
};

/// Adds a prospect for each way of the expansion. `stalls` is not 0 for the positions in which play may stall.
void add_prospects(const Expansion& expansion, std::span<const std::uint32_t> successors,
                   std::span<const std::uint8_t> stalls, std::vector<Prospect>& prospects);

/// Gives each cell of the stage its worth to the mover, and returns that of the first roll.
inline double weigh_prospects(const Stage& stage, std::span<const Prospect> prospects, const double* values,
                              int players, std::vector<double>& worths) {
    worths.assign(stage.cells, kNotAllowed);
    for (const Prospect& prospect : prospects) worths[prospect.cell] = prospect.worth(values, players, 0);
    return stage.weigh(worths);
}

}  // namespace dicelab::turn
