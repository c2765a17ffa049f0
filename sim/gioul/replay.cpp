#include "sim/gioul/replay.h"

#include "sim/gioul/notation.h"

namespace dicelab::gioul {
namespace {

std::string describe_play(const StepList& steps, Roll roll) {
    return steps.size() == 0 ? "cannot move" : "plays " + to_short_text(steps, roll.is_double());
}

}  // namespace

Replay begin_replay(const Rules& rules, const Position& start) {
    return {
        {"steps", "unused", "passed", "received_steps"},
        "Player 1 is X and player 2 is O. Each numbers the points for itself.\n" + draw_board(start, rules.direction),
        {},
        {}};
}

void add_turn(Replay& replay, const Rules& rules, int roller, Roll roll, const Turn& turn, const Position& position) {
    std::string story =
        fmt::format("{} rolls {} and {}.", "XO"[roller], to_text(roll), describe_play(turn.steps, roll));
    if (!turn.passed.empty()) {
        story += fmt::format("\n{} is passed {} and {}.", "OX"[roller], to_text(turn.passed),
                             describe_play(turn.received_steps, roll));
    } else if (!turn.unused.empty()) {
        story += fmt::format(" Unused: {}.", to_text(turn.unused));
    }
    replay.turns.push_back(
        {roller,
         to_text(roll),
         to_text(position),
         {to_text(turn.steps), to_text(turn.unused), to_text(turn.passed), to_text(turn.received_steps)},
         story + "\n" + draw_board(position, rules.direction)});
    if (game_over(position)) replay.outcome = outcome_of(position, static_cast<std::uint32_t>(replay.turns.size()));
}

}  // namespace dicelab::gioul
