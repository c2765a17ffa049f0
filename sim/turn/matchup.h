// This is the matchup of any turn game, with a strategy in each seat.
#pragma once

#include <functional>

#include "sim/matchup.h"
#include "sim/turn/player.h"
#include "sim/turn/state.h"

namespace dicelab::turn {

Scoring scoring_of(const Rules& rules, const Standing& start);

class Matchup : public dicelab::Matchup {
  public:
    using Players = std::vector<std::shared_ptr<const Player>>;

    /// At `start`, seat 0 is to play.
    Matchup(std::shared_ptr<const Rules> rules, const Standing& start, Players players, Sheets sheets = {})
        : rules_(std::move(rules)), start_(start), players_(std::move(players)), sheets_(std::move(sheets)) {}

    const Rules& rules() const { return *rules_; }
    const std::shared_ptr<const Rules>& shared_rules() const { return rules_; }
    const Player& player(int seat) const { return *players_[seat]; }
    const Players& all_players() const { return players_; }

    Standing start(int starter = 0) const {
        Standing standing = start_;
        standing.seat = starter;
        return standing;
    }

    /// Returns the same table with another player in the first seat.
    Matchup with_first_seat(std::shared_ptr<const Strategy> strategy) const;

    /// Plays on to the end. `outcome` holds the turns so far.
    void finish(Standing standing, const GameKey& key, Outcome& outcome) const;

    State first_state(int starter) const { return {*rules_, start(starter), kHighestScore, sheets_}; }

    /// Returns the same game with other players.
    Matchup with_players(Players others) const { return {rules_, start_, std::move(others), sheets_}; }

    /// Plays the turn that begins at `state`, a roll at a time.
    MoveCount play_turn(State& state, const GameKey& key) const {
        return state.play_turn(player(state.seat()).strategy(), key);
    }

    int players() const override { return start_.players; }
    Scoring scoring() const override { return scoring_of(*rules_, start_); }
    std::string position_text() const override { return sheets_.is_empty() ? to_text(start_) : sheets_.text(); }
    std::optional<Obstacle> obstacle() const override;
    std::unique_ptr<Engine> plain_engine() const override;
    Replay replay(const GameKey& key, int starter, const std::optional<std::string>& dice,
                  const MatchScore& match) const override;
    Moves next_moves(const dicelab::State& state, const GameKey& key) const override;

  private:
    std::unique_ptr<Engine> vector_kernel(Isa isa) const override;

    /// This gives the roll of a node, or none to leave the turn unfinished.
    using Roller = std::function<std::optional<std::size_t>(std::uint32_t node)>;

    Moves moves_of_turn(State state, const GameKey& key, const Roller& roller) const;

    std::shared_ptr<const Rules> rules_;
    Standing start_;
    Players players_;
    Sheets sheets_;
};

}  // namespace dicelab::turn
