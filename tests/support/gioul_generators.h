// Arbitrary Gioul values, for use inside a RapidCheck property.
#pragma once

#include <rapidcheck.h>

#include "sim/gioul/board.h"
#include "sim/gioul/numbers.h"

namespace dicelab::gioul {

/// Over the whole range even in the first, small cases.
inline int any_number(int least, int most) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1));
}

inline Roll any_roll() { return {any_number(1, 6), any_number(1, 6)}; }

inline Rules any_rules() {
    return {.pass = static_cast<Pass>(any_number(0, 3)),
            .receiver_skips = any_number(0, 1) == 1,
            .ladder = any_number(0, 3) > 0,
            .ladder_after = any_number(0, 2),
            .direction = static_cast<Direction>(any_number(0, 1)),
            .checkers = any_number(1, kMostCheckers)};
}

/// The first side is often in or near its home, where the rules are most tangled.
inline Position any_position(const Rules& rules) {
    Position position{Side(rules.checkers), Side(rules.checkers)};
    const int reach = any_number(0, 1) == 0 ? any_number(3, 9) : kPoints;
    for (int left = any_number(1, rules.checkers); left > 0; --left) position[0].place(any_number(1, reach), 1);
    for (int left = any_number(1, rules.checkers); left > 0; --left) {
        int p = any_number(1, kPoints);
        while (position[0][opposing_point(p, rules.direction)] > 0) p = p % kPoints + 1;
        position[1].place(p, 1);
    }
    return position;
}

}  // namespace dicelab::gioul
