// Says how a game is expected to end, in fixed point.
#pragma once

#include <cstdint>

#include "strategies/gioul/expert/network.h"
#include "strategies/goal.h"

namespace dicelab::gioul {

struct Chances {
    static constexpr std::int32_t kCertain = 1 << 20;

    std::int32_t win = 0;
    std::int32_t double_win = 0;
    std::int32_t double_loss = 0;

    static Chances from(const LogOdds& log_odds);
    static constexpr Chances of_win(int points) { return {kCertain, points == 2 ? kCertain : 0, 0}; }

    constexpr Chances for_opponent() const { return {kCertain - win, double_loss, double_win}; }

    /// Returns the units of the stakes beyond a 1-point loss.
    constexpr std::int32_t worth(const Stakes& stakes) const {
        return win + static_cast<std::int32_t>(stakes.double_win * double_win - stakes.double_loss * double_loss);
    }

    friend constexpr Chances operator+(Chances a, Chances b) {
        return {a.win + b.win, a.double_win + b.double_win, a.double_loss + b.double_loss};
    }
    friend constexpr Chances operator*(Chances a, int n) { return {a.win * n, a.double_win * n, a.double_loss * n}; }
    friend constexpr Chances operator/(Chances a, int n) { return {a.win / n, a.double_win / n, a.double_loss / n}; }
    friend constexpr Chances operator-(Chances a, Chances b) { return a + b * -1; }
    friend constexpr bool operator==(Chances, Chances) = default;
};

}  // namespace dicelab::gioul
