#include "sim/turn/matchup.h"

#include <bit>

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
    return {
        static_cast<std::uint32_t>(static_cast<const State&>(state).next_move(player(state.seat()).strategy(), key))};
}

void Matchup::finish(Standing standing, const GameKey& key, Outcome& outcome) const {
    Stream dice(key, Purpose::dice);
    while (!standing.is_over) {
        count_turn(*rules_, standing, outcome);
        end_turn(*rules_, standing, player(standing.seat).play_turn(standing, key, dice, outcome.turns - 1));
    }
    record_ending(standing, outcome);
}

std::optional<Obstacle> Matchup::obstacle() const {
    if (rules_->lasting) return Obstacle{"the game has a sheet or a board"};
    if (std::cmp_not_equal(std::popcount(start_.contenders), players()))
        return Obstacle{"--from begins in a tie that some players sit out"};
    for (int seat = 0; seat < players(); ++seat) {
        const Strategy& strategy = player(seat).strategy();
        const std::optional<Sight> sight = strategy.sight();
        if (!sight) return Obstacle{std::string(strategy.why_no_sight()), seat};
        if (sight->everyone && !player(seat).has_race_table()) {
            return Obstacle{rules_->is_race() && !sight->round
                                ? "sees every score, and they have too many values for a table"
                                : "sees every score and the round, which no table holds",
                            seat};
        }
    }
    return std::nullopt;
}

std::unique_ptr<Engine> Matchup::plain_engine() const {
    if (rules_->lasting) {
        return make_plain_engine([this](const GameKey& key, int starter, const MatchScore& /*match*/) {
            State state = first_state(starter);
            while (state.next() != State::Next::nothing) play_turn(state, key);
            return state.outcome();
        });
    }
    return make_plain_engine([this](const GameKey& key, int starter, const MatchScore& /*match*/) {
        Outcome outcome;
        finish(start(starter), key, outcome);
        return outcome;
    });
}

}  // namespace dicelab::turn
