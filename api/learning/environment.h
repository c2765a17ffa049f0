#pragma once

#include "api/learning/game_in_progress.h"
#include "sim/schedule.h"
#include "strategies/game.h"

namespace dicelab::api {

/// An environment has many games side by side, one in each *lane*, in which a learner has the first seat. A game in
/// which the learner never has a choice is skipped. A copy goes on by itself, with the same dice and opponents.
class Environment {
  public:
    /// The request's strategies are the opponents. Warnings go to the call.
    Environment(const Request& request, Call& call, std::size_t lane_count);

    const std::vector<Observed>& observed() const { return observed_; }
    std::size_t actions() const { return actions_; }
    const std::shared_ptr<const Variant>& variant() const { return variant_; }

    /// A deck deals the games of one seed, in order.
    struct Deck {
        std::uint64_t seed = 0;
        std::uint64_t dealt = 0;
    };

    struct Lane {
        std::optional<GameInProgress> game{};  ///< There is none before the first reset.
        GameKey key{};
        std::size_t choices = 0;         ///< The learner has this many choices. It is 0 once the game has ended.
        std::optional<Deck> own_deck{};  ///< Without one, the lane draws from the common deck.
    };

    // These two are all that changes in an environment.
    Deck common_deck;
    std::vector<Lane> lanes;

    /// Each array has a row for every lane.
    struct View {
        std::span<float> observations;
        std::span<std::int8_t> masks;
    };
    struct Results {
        std::span<float> rewards;  ///< This is 1 for a win, 0 for a shared one and before the end, and -1 for a loss.
        std::span<bool> ended;
        std::span<bool> illegal;
        std::span<float> last_observations;  ///< These are written where a game is replaced in the step of its end.
    };

    /// This says when a game that has ended is followed by a new one, as Gymnasium's autoreset modes do.
    enum class Autoreset : std::uint8_t { disabled, same_step, next_step };

    /// Has all lanes draw from one deck with this seed.
    void seed_all(std::uint64_t seed);

    /// Begins a new game in each of the chosen lanes.
    void reset(std::span<const bool> is_chosen, const View& view);

    /// A choice that is not on offer loses the game, unless `refuses_illegal` makes it an InputError.
    void step(std::span<const std::int64_t> choices, bool refuses_illegal, Autoreset autoreset, const View& view,
              const Results& results);

  private:
    void begin(Lane& lane);
    void play_until_asked(Lane& lane) const;
    void observe(std::size_t lane, std::span<float> observations) const;
    void show(std::size_t lane, const View& view) const;

    std::shared_ptr<const Variant> variant_;
    Prepared table_;
    First first_;
    std::vector<Observed> observed_;
    std::size_t actions_ = 0;
};

}  // namespace dicelab::api
