#pragma once

#include "api/arguments.h"
#include "sim/state.h"

namespace dicelab::api {

/// Many games side by side, in each of which a learner has the first seat. A game in which it never has a choice is
/// skipped.
class Environment {
  public:
    /// The request's strategies are the opponents.
    Environment(const Request& request, Context context, std::size_t games);

    const std::vector<std::string>& warnings() const { return call_.result.warnings; }
    const std::vector<Observed>& observed() const { return observed_; }
    std::size_t actions() const { return actions_; }

    /// Each has a row for every game.
    struct View {
        std::span<float> observations;
        std::span<std::int8_t> masks;
    };

    struct Results {
        std::span<float> rewards;  ///< 1 for a win, 0 for a shared one and before the end, and -1 for a loss
        std::span<bool> ended;
        std::span<bool> illegal;
        std::span<float> last_observations;  ///< written only where a game has ended
    };

    /// Begins new games. After a seed, they and all later ones follow from it.
    void reset(std::optional<std::uint64_t> seed, const View& view);

    /// A choice that is not on offer loses the game, unless `refuses_illegal` makes it an InputError. With `goes_on` a
    /// new game follows each that ends; otherwise `reset` must.
    void step(std::span<const std::int64_t> choices, bool refuses_illegal, bool goes_on, const View& view,
              const Results& results);

    /// The position and the choices of one game, in words.
    std::string text(std::size_t game) const;

  private:
    struct Running {
        std::unique_ptr<State> state;  // null before the first reset
        GameKey key;
        std::size_t choices = 0;  // none if it must be reset
    };

    void begin(Running& game);
    static void play_until_asked(Running& game);
    void show(std::size_t game, const View& view) const;

    Context context_;
    Call call_;
    Prepared prepared_;
    Schedule schedule_;
    std::uint64_t begun_ = 0;
    std::vector<Running> games_;
    std::vector<Observed> observed_;
    std::size_t actions_ = 0;
};

}  // namespace dicelab::api
