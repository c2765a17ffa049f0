#include "sim/gioul/matchup.h"

#include "sim/gioul/game_loop.h"
#include "sim/gioul/kernel.h"
#include "sim/gioul/notation.h"
#include "sim/gioul/replay.h"
#include "sim/gioul/state.h"

namespace dicelab::gioul {

std::string Matchup::position_text() const { return to_text(start_); }

std::optional<Obstacle> Matchup::obstacle() const {
    if (rules_.plays_most) return Obstacle{"the rule ladder-play=most takes a search for the legal steps"};
    for (const int seat : {0, 1}) {
        if (strategies_[seat]->lanes(Isa::best()) == nullptr)
            return Obstacle{"is no heuristic, linear: or maximize:, so it plays one position at a time", seat};
    }
    return std::nullopt;
}

std::unique_ptr<Engine> Matchup::vector_kernel(Isa isa) const {
    return make_kernel(isa, rules_, start_, {strategies_[0]->lanes(isa), strategies_[1]->lanes(isa)});
}

std::unique_ptr<Engine> Matchup::plain_engine() const {
    return make_plain_engine([this](const GameKey& key, int starter, const MatchScore& match) {
        return play_game(rules_, start_, starter, seats(), key, {first_turn_, match});
    });
}

Moves Matchup::next_moves(const dicelab::State& state, const GameKey& key) const {
    const auto& own = static_cast<const State&>(state);
    if (own.next() == State::Next::roll)
        return {place_of(Roll::from_word(Stream(key, Purpose::dice).word(own.turns_played())))};
    Play play = own.play();
    Coin coin(key, own.occasion());
    coin.hand_to(own.seat());
    coin.start_turn(own.turns_played());
    if (!play.over()) strategies_[own.seat()]->play(play, coin);
    return own.moves_to(play.steps());
}

Replay Matchup::replay(const GameKey& key, int starter, const std::optional<std::string>& dice,
                       const MatchScore& match) const {
    const std::vector<Roll> given = dice ? parse_rolls(*dice) : std::vector<Roll>{};
    Replay replay = begin_replay(rules_, start_);
    const auto show = [&](const PlayedTurn& played) {
        add_turn(replay, rules_, played.roller, played.roll, played.turn, played.after);
    };
    play_turns(rules_, start_, starter, seats(), key, {first_turn_, match}, show, given);
    replay.unused_rolls = dice ? given.size() - replay.turns.size() : 0;
    return replay;
}

}  // namespace dicelab::gioul
