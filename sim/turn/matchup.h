// Any turn game, with a strategy in each seat.
#pragma once

#include "sim/matchup.h"
#include "sim/turn/player.h"

namespace dicelab::turn {

class Matchup : public dicelab::Matchup {
  public:
    using Players = std::vector<std::shared_ptr<const Player>>;

    /// At `start`, seat 0 is to play.
    Matchup(std::shared_ptr<const Rules> rules, const Standing& start, Players players)
        : rules_(std::move(rules)), start_(start), players_(std::move(players)) {}

    const Rules& rules() const { return *rules_; }
    const std::shared_ptr<const Rules>& shared_rules() const { return rules_; }
    const Player& player(int seat) const { return *players_[seat]; }
    const Players& all_players() const { return players_; }

    Standing start(int starter = 0) const {
        Standing standing = start_;
        standing.seat = starter;
        return standing;
    }

    /// The same table with another player in the first seat.
    Matchup with_first_seat(std::shared_ptr<const Strategy> strategy) const;

    /// Before each turn. A RunError if the game has too many.
    void count_turn(int seat, Outcome& outcome) const;

    /// Plays on to the end. `outcome` holds the turns so far.
    void finish(Standing standing, const GameKey& key, Outcome& outcome) const;

    int players() const override { return start_.players; }
    Scoring scoring() const override;
    std::string position_text() const override { return to_text(start_); }
    std::unique_ptr<Engine> kernel(Isa isa) const override;
    std::unique_ptr<Engine> plain_engine() const override;
    Replay replay(const GameKey& key, int starter, const std::optional<std::string>& dice) const override;
    std::unique_ptr<State> begin_game(int starter) const override;
    std::string_view family() const override { return kFamily; }

    /// Returns whether replays and observations show only the run and the points, as in a built-in race between
    /// players.
    bool shows_only_points() const { return rules_->is_plain_race && players() > 1; }

  private:
    bool has_uneven_turns() const { return players() > 2 && !rules_->ends_at_once() && rules_->ties == Ties::play_on; }

    std::shared_ptr<const Rules> rules_;
    Standing start_;
    Players players_;
};

}  // namespace dicelab::turn
