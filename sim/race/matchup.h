// The part of a matchup that all races share: going round the table until someone reaches the target.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>

#include "sim/interrupt.h"
#include "sim/matchup.h"
#include "sim/race/strategy.h"

namespace dicelab::race {

/// One player's turn, as a game's own rules see it.
class Turn {
  public:
    Turn(const Rules& rules, const Strategy& strategy, std::span<const int> scores, Coin& coin, std::uint32_t number,
         int seat)
        : rules_(rules), strategy_(strategy), scores_(scores), coin_(coin), number_(number), seat_(seat) {}

    /// In the game, from 0.
    std::uint32_t number() const { return number_; }
    int seat() const { return seat_; }

    /// In playing order, the player's own first.
    std::span<const int> scores() const { return scores_; }

    bool wins(int points) const { return scores_[0] + points >= rules_.target; }

    /// Whether the turn ends here with `points` banked: because they win, or because the player stops.
    bool banks(int points, int run) const {
        return wins(points) || strategy_.stops({rules_, scores_, points, run, coin_});
    }

  private:
    const Rules& rules_;
    const Strategy& strategy_;
    std::span<const int> scores_;
    Coin& coin_;
    std::uint32_t number_;
    int seat_;
};

/// A turn with its dice, for a replay.
struct ShownTurn {
    std::vector<std::string> rolls;
    std::string story;  ///< indented lines
    int run = 0;
    std::optional<int> banked;  ///< none if the dice ran out first
};

inline constexpr std::string_view kFamily = "race";

class Matchup : public dicelab::Matchup {
  public:
    using Strategies = std::vector<std::shared_ptr<const Strategy>>;

    Matchup(std::shared_ptr<const Rules> rules, Scores start, Strategies strategies);

    const Rules& rules() const { return *rules_; }
    const Scores& start() const { return start_; }
    const Strategy& strategy(int seat) const { return *strategies_[seat]; }
    const Strategies& strategies() const { return strategies_; }

    int players() const final { return static_cast<int>(strategies_.size()); }
    Scoring scoring() const final;
    std::string position_text() const final { return to_text(start_); }

    std::string_view family() const final { return kFamily; }

  protected:
    /// By seat; none if a strategy needs the plain engine.
    std::optional<std::vector<LanePolicy>> lane_policies() const;

    /// `play_turn(const Turn&)` returns the points banked, or nothing to leave the game unfinished.
    template <class PlayTurn>
    std::optional<Outcome> play_game(const GameKey& key, int starter, PlayTurn play_turn) const {
        const int count = players();
        // Twice round the table, so that the scores in playing order are one stretch from any seat.
        std::array<int, std::size_t{2} * kMostPlayers> scores{};
        for (int seat = 0; seat < count; ++seat) scores[seat] = scores[seat + count] = start_[seat];
        Coin coin(key);
        int seat = starter;
        for (std::uint32_t number = 0; number < kMostTurns; ++number) {
            throw_if_interrupted();
            coin.start_turn(number);
            const std::optional<int> banked =
                play_turn(Turn(*rules_, strategy(seat), std::span(&scores[seat], count), coin, number, seat));
            if (!banked) return std::nullopt;
            scores[seat + count] = scores[seat] += *banked;
            if (scores[seat] >= rules_->target) {
                Outcome outcome{.winner = seat, .turns = number + 1};
                std::copy_n(scores.begin(), count, outcome.points.begin());
                return outcome;
            }
            seat = seat + 1 == count ? 0 : seat + 1;
        }
        throw_endless_game();
    }

    Replay replay_game(const GameKey& key, int starter, const std::function<ShownTurn(const Turn&)>& show_turn) const;

  private:
    std::shared_ptr<const Rules> rules_;
    Scores start_;
    Strategies strategies_;
};

}  // namespace dicelab::race
