#pragma once

#include "strategies/game.h"

namespace dicelab {

/// Makes a game whose rules are known only when it runs, which `Game::define` cannot. This header is not installed.
struct GameParts {
    using Seat = Game::Seat;

    static Game assemble(GameInfo info, std::vector<HelpEntry> kinds, Seat seat) {
        return {std::move(info), std::move(kinds), std::move(seat)};
    }
    static const Seat& seat_of(const Game& game) { return game.seat_; }
};

}  // namespace dicelab
