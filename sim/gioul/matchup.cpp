#include "sim/gioul/matchup.h"

#include "sim/gioul/kernel.h"
#include "sim/gioul/notation.h"
#include "sim/gioul/replay.h"
#include "sim/interrupt.h"

namespace dicelab::gioul {

std::string Matchup::position_text() const { return to_text(start_); }

std::unique_ptr<Engine> Matchup::kernel(Isa isa) const {
    const std::array lanes{strategies_[0]->lanes(isa), strategies_[1]->lanes(isa)};
    if (rules_.plays_most || lanes[0] == nullptr || lanes[1] == nullptr) return nullptr;
    return make_kernel(isa, rules_, start_, lanes);
}

std::unique_ptr<Engine> Matchup::plain_engine() const {
    return make_plain_engine(
        [this](const GameKey& key, int starter) { return play_game(rules_, start_, starter, seats(), key); });
}

Replay Matchup::replay(const GameKey& key, int starter, const std::optional<std::string>& dice) const {
    const std::vector<Roll> given = dice ? parse_rolls(*dice) : std::vector<Roll>{};
    Replay replay = begin_replay(rules_, start_);
    Position position = start_;
    Stream stream(key, Purpose::dice);
    Coin coin(key);
    for (std::uint32_t number = 0; !replay.outcome && (!dice || number < given.size()); ++number) {
        throw_if_interrupted();
        if (number == kMostTurns) throw_endless_game();
        coin.start_turn(number);
        const int roller = static_cast<int>((starter + number) % 2);
        const Roll roll = dice ? given[number] : Roll::from_word(stream.word(number));
        const Turn turn = play_turn(rules_, position, roller, roll, seats(), coin);
        add_turn(replay, rules_, roller, roll, turn, position);
    }
    replay.unused_rolls = dice ? given.size() - replay.turns.size() : 0;
    return replay;
}

}  // namespace dicelab::gioul
