#include "sim/pig/matchup.h"

#include "sim/pig/kernel.h"
#include "sim/pig/rules.h"
#include "sim/race/state.h"
#include "sim/text.h"

namespace dicelab::pig {
namespace {

/// `roll()` gives the next face, or nothing when the dice have run out.
template <class Roll>
std::optional<int> play_turn(const race::Turn& turn, Roll roll) {
    for (int points = 0, run = 1;; ++run) {
        const std::optional<int> face = roll();
        if (!face) return std::nullopt;
        if (*face == kBustFace) return 0;
        points += *face;
        if (turn.banks(points, run)) return points;
    }
}

std::vector<int> parse_faces(std::string_view text) {
    std::vector<int> faces;
    for (const auto face : words(text, " \t\r\n,-")) faces.push_back(parse_whole("each die", face, 1, 6));
    if (faces.empty()) throw InputError("the dice {} hold no roll; write them like \"6 5 4 1 3\"", quote(text));
    return faces;
}

}  // namespace

std::unique_ptr<Engine> Matchup::kernel(Isa isa) const {
    const auto policies = lane_policies();
    return isa.is_scalar() || !policies ? nullptr : make_kernel(isa, rules(), start(), *policies);
}

std::unique_ptr<Engine> Matchup::plain_engine() const {
    return make_plain_engine([this](const GameKey& key, int starter) {
        Stream stream(key, Purpose::dice);
        return *play_game(key, starter, [&](const race::Turn& turn) {
            TurnDice dice(stream, turn.number());
            return play_turn(turn, [&] { return dice.roll(); });
        });
    });
}

std::unique_ptr<GameState> Matchup::begin_game(int starter) const {
    return race::begin_game(*this, starter, [](const GameKey& /*key*/, Stream& stream, const race::TurnSoFar& turn) {
        TurnDice dice(stream, turn.number);
        for (int earlier = 0; earlier < turn.rolls; ++earlier) dice.roll();
        const int face = dice.roll();
        return face == kBustFace ? 0 : turn.units + face;
    });
}

Replay Matchup::replay(const GameKey& key, int starter, const std::optional<std::string>& dice) const {
    const std::vector<int> given = dice ? parse_faces(*dice) : std::vector<int>{};
    std::size_t used = 0;
    Stream stream(key, Purpose::dice);
    Replay replay = replay_game(key, starter, [&](const race::Turn& turn) {
        race::ShownTurn shown;
        TurnDice drawn(stream, turn.number());
        shown.banked = play_turn(turn, [&]() -> std::optional<int> {
            if (dice && used == given.size()) return std::nullopt;
            const int face = dice ? given[used++] : drawn.roll();
            shown.rolls.push_back(std::to_string(face));
            shown.run += face == kBustFace ? 0 : 1;
            return face;
        });
        shown.story = fmt::format("  Rolls {}.\n", join(shown.rolls, " "));
        return shown;
    });
    replay.unused_rolls = given.size() - used;
    return replay;
}

}  // namespace dicelab::pig
