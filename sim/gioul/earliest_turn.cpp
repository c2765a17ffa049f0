#include "sim/gioul/earliest_turn.h"

#include "base/errors.h"

namespace dicelab::gioul {
namespace {

constexpr int kMostPipsOfPlainRoll = 4 * 6;
constexpr int kMostPipsOfLadder = 4 * (1 + 2 + 3 + 4 + 5 + 6);

bool can_arise_after(int turns, const Rules& rules, const Position& position) {
    std::array<int, 2> unexplained{};
    for (const int side : {0, 1}) unexplained[side] = rules.checkers * kPoints - position[side].pips();
    int for_either = 0;
    for (int turn = 0; turn < turns; ++turn) {
        const bool climbs = rules.ladder_applies(turn);
        const int pips = climbs ? kMostPipsOfLadder : kMostPipsOfPlainRoll;
        const int roller = (turns - turn) % 2;
        if (rules.passes_double(climbs, true)) {
            for_either += pips;
        } else {
            unexplained[roller] -= pips;
        }
    }
    return std::max(0, unexplained[0]) + std::max(0, unexplained[1]) <= for_either;
}

}  // namespace

int earliest_turn(const Rules& rules, const Position& position) {
    int turns = 0;
    while (!can_arise_after(turns, rules.at_turn(1), position)) ++turns;
    return turns + 1;
}

int implied_turn(const Rules& rules, const Position& position, int least) {
    if (!turn_matters(rules)) return 1;
    const int first_with_ladder = 2 * rules.ladder_after + 1;
    const int earliest = std::max(least, earliest_turn(rules, position));
    if (earliest == 1) return 1;
    if (earliest >= first_with_ladder) return first_with_ladder;
    throw InputError(
        "this position can arise while doubles are still plain, from turn {} on, and also once they climb the ladder, "
        "from turn {} on. Say how far the game is with --turn, as in --turn {}",
        earliest, first_with_ladder, first_with_ladder)
        .about("turn");
}

}  // namespace dicelab::gioul
