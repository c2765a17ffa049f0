#include "sim/turn/last_turns.h"

#include <numeric>

namespace dicelab::turn {

LastTurns::LastTurns(const Matchup& matchup, BatchPlayer& batch_player)
    : matchup_(matchup), rules_(matchup.rules()), start_(matchup.start()), batch_player_(batch_player) {}

void LastTurns::play(const Batch& batch, Outcomes& outcomes) {
    const int players = start_.players;
    set_up(batch.size, outcomes);
    std::size_t left = std::accumulate(left_.begin(), left_.begin() + batch.size, std::uint32_t{0});
    for (int seat = static_cast<int>(seats_[0]); left > 0; seat = (seat + 1) % players)
        left -= play_seat(seat, batch, outcomes);
    compare_scores(batch, outcomes);
}

void LastTurns::set_up(std::size_t size, Outcomes& outcomes) {
    const auto players = static_cast<std::uint32_t>(start_.players);
    const auto starter = static_cast<std::uint32_t>(outcomes.starter);
    const std::uint32_t first_place = start_.clock % players;
    const std::uint32_t all_left = start_.is_last_turn ? start_.to_follow + 1 : players - (rules_.is_race() ? 1 : 0);
    const bool ends_with_round = !start_.is_last_turn && rules_.is_race() && rules_.ending == Ending::round;
    // This is `place % players` below twice that. The subtraction wraps round on purpose.
    const auto wrap = [players](std::uint32_t place) { return std::min(place, place - players); };
    for (std::size_t game = 0; game < size; ++game) {
        const std::uint32_t place = outcomes.turns[game] % players;
        seats_[game] = wrap(starter + place);
        left_[game] = ends_with_round ? wrap(players - wrap(first_place + place)) : all_left;
    }
    for (std::uint32_t place = 0; place < outcomes.own_turns.size(); ++place) {
        for (std::size_t game = 0; game < size; ++game)
            outcomes.own_turns[wrap(starter + place)][game] = (outcomes.turns[game] + players - 1 - place) / players;
    }
}

/// Plays a turn in each game in which this seat has the next, and returns their count.
std::size_t LastTurns::play_seat(int seat, const Batch& batch, Outcomes& outcomes) {
    const int players = start_.players;
    std::size_t size = 0;
    for (std::uint32_t game = 0; game < batch.size; ++game) {
        games_[size] = game;
        size +=
            static_cast<std::size_t>(std::cmp_equal(seats_[game], seat)) & static_cast<std::size_t>(left_[game] > 0);
    }

    const Player& player = matchup_.player(seat);
    const Viewer viewer = player.viewer();
    Column& scores = outcomes.points[seat];
    for (std::size_t i = 0; i < size; ++i) {
        const std::uint32_t game = games_[i];
        Glance glance{.score = static_cast<int>(scores[game]),
                      .clock = start_.clock + static_cast<int>(outcomes.turns[game]),
                      .is_last_turn = true};
        for (int place = 1, other = seat; place < players; ++place) {
            other = other + 1 == players ? 0 : other + 1;
            const auto score = static_cast<int>(outcomes.points[other][game]);
            glance.leader = place == 1 || rules_.is_better(score, glance.leader) ? score : glance.leader;
            glance.to_survive =
                std::max(glance.to_survive,
                         rules_.score_to_match(score, std::cmp_greater_equal(place, left_[game])) - glance.score);
        }
        turns_.set(i, batch.sets[game], outcomes.turns[game], viewer.view_of(glance));
    }
    turns_.size = size;
    turns_.standing_of = [&](std::size_t i) {
        return standing_of(games_[i], outcomes, outcomes.turns[games_[i]], static_cast<int>(left_[games_[i]]) - 1);
    };

    const std::span<const TurnResult> results = batch_player_.play(player, batch, turns_);
    for (std::size_t i = 0; i < size; ++i) {
        const std::uint32_t game = games_[i];
        const int score = static_cast<int>(scores[game]) + results[i];
        if (score > kHighestScore) throw_score_past_limit(rules_, turns_.standing_of(i));
        scores[game] = std::max(0, score);
        seats_[game] = seat + 1 == players ? 0 : seat + 1;
        --left_[game];
        ++outcomes.turns[game];
        if (!outcomes.own_turns.empty()) ++outcomes.own_turns[seat][game];
    }
    return size;
}

void LastTurns::compare_scores(const Batch& batch, Outcomes& outcomes) {
    const std::size_t size = batch.size;
    const int sign = rules_.lowest_wins ? -1 : 1;
    std::array<int, kBatchSize> best;
    std::array<int, kBatchSize> is_tied;
    best.fill(-kNoLimit);
    is_tied.fill(0);
    for (int seat = 0; seat < start_.players; ++seat) {
        const Column& scores = outcomes.points[seat];
        for (std::size_t game = 0; game < size; ++game) {
            const int score = sign * static_cast<int>(scores[game]);
            const bool is_better = score > best[game];
            outcomes.winner[game] = is_better ? seat : outcomes.winner[game];
            is_tied[game] = is_better ? 0 : is_tied[game] | static_cast<int>(score == best[game]);
            best[game] = std::max(best[game], score);
        }
    }
    if (!outcomes.tied.empty()) outcomes.tied[0].fill(0);
    // The plain engine settles a tie, one game at a time, so that one which is never broken is soon refused.
    for (std::size_t game = 0; game < size; ++game) {
        if (is_tied[game] == 0) continue;
        // This goes back to the end of the last turn, so that `pass_turn` compares the scores.
        Standing standing = standing_of(game, outcomes, outcomes.turns[game] - 1, 0);
        standing.seat = standing.seat_at(standing.players - 1);
        pass_turn(rules_, standing);
        Outcome outcome = outcomes[game];
        matchup_.finish(standing, batch.key_of(batch.sets[game]), outcome);
        outcomes.set(game, outcome);
    }
}

Standing LastTurns::standing_of(std::size_t game, const Outcomes& outcomes, std::uint32_t turn, int to_follow) const {
    Standing standing = start_;
    for (int seat = 0; seat < standing.players; ++seat)
        standing.scores[seat] = static_cast<int>(outcomes.points[seat][game]);
    standing.seat = static_cast<int>(seats_[game]);
    standing.clock += static_cast<int>(turn);
    standing.is_last_turn = true;
    standing.to_follow = to_follow;
    return standing;
}

}  // namespace dicelab::turn
