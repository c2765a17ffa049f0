#pragma once

#include "api/call.h"
#include "sim/matchup.h"
#include "strategies/variant.h"

namespace dicelab::api {

/// A game in progress is a state with the moves that led to it, so that it can be stored and made again. It is a value.
class GameInProgress {
  public:
    GameInProgress(std::shared_ptr<const Variant> variant, int starter)
        : variant_(std::move(variant)), starter_(starter), state_(variant_->begin(starter)) {}

    /// Makes a stored game again. Throws an InputError if the moves do not lead to a state with that key.
    GameInProgress(std::shared_ptr<const Variant> variant, int starter, std::span<const std::uint32_t> moves,
                   const std::string& key);

    GameInProgress(const GameInProgress& other)
        : variant_(other.variant_), starter_(other.starter_), state_(other.state_->copy()), moves_(other.moves_) {}
    GameInProgress(GameInProgress&&) noexcept = default;
    GameInProgress& operator=(GameInProgress other) noexcept;

    const State& state() const { return *state_; }
    int starter() const { return starter_; }
    const std::vector<std::uint32_t>& moves() const { return moves_; }

    /// Begins the game anew.
    void restart(int starter) {
        starter_ = starter;
        state_ = variant_->begin(starter);
        moves_.clear();
    }

    void apply(std::uint32_t move) {
        state_->apply(move);
        moves_.push_back(move);
    }

    void play_until_asked(const Matchup& matchup, const GameKey& key) {
        matchup.play_until_asked(*state_, key, moves_);
    }

    /// Makes the choices that are forced, since a player with one choice is not asked.
    void make_forced_choices() {
        while (state_->next() == State::Next::choice && state_->move_count() == 1) apply(0);
    }

  private:
    std::shared_ptr<const Variant> variant_;
    int starter_;
    std::unique_ptr<State> state_;
    std::vector<std::uint32_t> moves_;
};

/// Returns the variant that a request names with its game, `rule`, `from`, `turn` and `players`. Warnings go to the
/// call.
std::shared_ptr<const Variant> open_variant(const Request& request, Call& call);

}  // namespace dicelab::api
