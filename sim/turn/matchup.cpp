#include "sim/turn/matchup.h"

#include "base/interrupt.h"

namespace dicelab::turn {

Scoring Matchup::scoring() const {
    const Rules& rules = *rules_;
    const std::vector<int> head_starts(start_.scores.begin(), start_.scores.begin() + players());
    const bool can_tie = players() > 1 && !rules.ends_at_once();
    std::int64_t most = kHighestScore;
    if (rules.overshoot_busts) {
        most = rules.target;
    } else if (shows_only_points()) {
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
            .uneven_turns = has_uneven_turns(),
            .lowest_wins = rules.lowest_wins,
            .fixed_length = !rules.is_race()};
}

Matchup Matchup::with_first_seat(std::shared_ptr<const Strategy> strategy) const {
    Matchup other = *this;
    other.players_[0] = std::make_shared<Player>(rules_, std::move(strategy), players(), grain_of(*rules_, start_));
    return other;
}

void Matchup::count_turn(int seat, Outcome& outcome) const {
    throw_if_interrupted();
    if (outcome.turns++ == kMostTurns) throw_endless_game();
    if (has_uneven_turns()) ++outcome.own_turns[seat];
}

void Matchup::finish(Standing standing, const GameKey& key, Outcome& outcome) const {
    Stream dice(key, Purpose::dice);
    while (!standing.is_over) {
        count_turn(standing.seat, outcome);
        end_turn(*rules_, standing, player(standing.seat).play_turn(standing, key, dice, outcome.turns - 1));
    }
    record_ending(standing, outcome);
}

std::unique_ptr<Engine> Matchup::plain_engine() const {
    return make_plain_engine([this](const GameKey& key, int starter) {
        Outcome outcome;
        finish(start(starter), key, outcome);
        return outcome;
    });
}

}  // namespace dicelab::turn
