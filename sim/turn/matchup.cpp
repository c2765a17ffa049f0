#include "sim/turn/matchup.h"

namespace dicelab::turn {

Scoring scoring_of(const Rules& rules, const Standing& start) {
    const std::vector<int> head_starts(start.scores.begin(), start.scores.begin() + start.players);
    const bool can_tie = start.players > 1 && !rules.ends_at_once();
    std::int64_t most = kHighestScore;
    if (rules.lasting) {
        // A move may set any score.
    } else if (rules.overshoot_busts) {
        most = rules.target;
    } else if (rules.shows_only_points(start.players)) {
        most = rules.target - 1 + rules.graph->most_gain;
    } else if (const auto turn = rules.graph->most_points; turn && !(can_tie && rules.ties == Ties::play_on)) {
        const std::int64_t head_start = *std::max_element(head_starts.begin(), head_starts.end());
        most = rules.is_race() ? std::max<std::int64_t>(head_start, rules.target - 1) + *turn
                               : head_start + std::int64_t{rules.rounds} * *turn;
    }
    return {.most_points = static_cast<int>(std::clamp<std::int64_t>(most, 1, kHighestScore)),
            .race = true,
            .head_starts = head_starts,
            .ties = rules.ties == Ties::share,
            .uneven_turns = rules.has_uneven_turns(start.players),
            .lowest_wins = rules.lowest_wins,
            .fixed_length = !rules.has_target()};
}

Matchup Matchup::with_first_seat(std::shared_ptr<const Strategy> strategy) const {
    Matchup other = *this;
    other.players_[0] = std::make_shared<Player>(rules_, std::move(strategy), players(), grain_of(*rules_, start_));
    return other;
}

Moves Matchup::next_moves(const dicelab::State& state, const GameKey& key) const {
    const auto& own = static_cast<const State&>(state);
    const Turn& turn = own.current_turn();
    TurnStream words(key, turn.awaits_choice() ? Purpose::decision_seed : Purpose::refinement, own.turns_played());
    const std::size_t move = turn.awaits_choice() ? own.ask(player(own.seat()).strategy(), words)
                                                  : turn.pool().draw(words.word(turn.rolls()));
    return {static_cast<std::uint32_t>(move)};
}

void Matchup::finish(Standing standing, const GameKey& key, Outcome& outcome) const {
    Stream dice(key, Purpose::dice);
    while (!standing.is_over) {
        count_turn(*rules_, standing, outcome);
        end_turn(*rules_, standing, player(standing.seat).play_turn(standing, key, dice, outcome.turns - 1));
    }
    record_ending(standing, outcome);
}

int Matchup::play_turn(State& state, const GameKey& key) const {
    const std::uint32_t number = state.turns_played();
    const Strategy& strategy = player(state.seat()).strategy();
    const Turn& turn = state.current_turn();
    TurnStream dice(key, Purpose::refinement, number);
    TurnStream seeds(key, Purpose::decision_seed, number);
    int decisions = 0;
    while (state.turns_played() == number) {
        state.apply(turn.pool().draw(dice.word(turn.rolls())));
        decisions += turn.choices().size() > 1 ? 1 : 0;
        state.apply(state.ask(strategy, seeds));
    }
    return decisions;
}

std::unique_ptr<Engine> Matchup::plain_engine() const {
    if (rules_->lasting) {
        return make_plain_engine([this](const GameKey& key, int starter) {
            State state = first_state(starter);
            while (state.next() != State::Next::nothing) play_turn(state, key);
            return state.outcome();
        });
    }
    return make_plain_engine([this](const GameKey& key, int starter) {
        Outcome outcome;
        finish(start(starter), key, outcome);
        return outcome;
    });
}

}  // namespace dicelab::turn
