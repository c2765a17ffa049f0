#include "strategies/gioul/expert/expert.h"

#include <cmath>

#include "strategies/gioul/exact/winning_play.h"
#include "strategies/gioul/expert/lookahead.h"
#include "strategies/gioul/expert/match_table.h"
#include "strategies/gioul/expert/opening_book.h"

namespace dicelab::gioul {
namespace {

/// At each level, so many of 64 steps are made at random. The numbers space the levels evenly in rating.
constexpr std::array<std::uint32_t, kLevels> kSlips{58, 41, 24, 8, 0};

constexpr int kBeam = 10;
constexpr std::size_t kSecondLookEndings = 3;
constexpr int kLookaheadBeam = 64;
constexpr std::size_t kLookaheadEndings = 5;

/// Returns how many of 4,096 steps are made at random.
std::uint32_t slips_for(const ExpertSettings& settings) {
    const int whole = static_cast<int>(settings.level);
    const double own = kSlips[whole - 1];
    const double next = kSlips[std::min(whole, kLevels - 1)];
    return static_cast<std::uint32_t>(std::lround(64 * (own + (settings.level - whole) * (next - own))));
}

Search search_for(const ExpertSettings& settings) {
    const bool is_top = settings.level == kLevels;
    const int usual = settings.depth > 0 ? kLookaheadBeam : is_top ? kBeam : 1;
    return {{},
            static_cast<std::size_t>(settings.beam.value_or(usual)),
            settings.depth > 0               ? kLookaheadEndings
            : is_top && settings.looks_twice ? kSecondLookEndings
                                             : 1};
}

class Expert final : public Strategy {
  public:
    Expert(std::shared_ptr<const Network> network, const Rules& rules, const ExpertSettings& settings, Isa isa)
        : network_(std::move(network)),
          estimator_(network_->weights, isa),
          stakes_(settings.goal, rules, estimator_),
          search_(search_for(settings)),
          looks_ahead_(settings.depth > 0),
          slips_(slips_for(settings)) {}

    void play(Play& play, Coin& coin) const override {
        // Not even the lowest level lets a win at once slip.
        const bool may_slip = slips_ > 0 && !winning_play(play);
        if (const std::optional<Play> opening =
                slips_ == 0 ? book_play(*network_, play, stakes_.at(coin.match())) : std::nullopt)
            play = *opening;
        const PlannedPlay* plan = nullptr;
        while (!play.over()) {
            if (const std::optional<Step> step = may_slip ? slip(play, coin) : std::nullopt) {
                play.make(*step);
                plan = nullptr;
            } else {
                if (plan == nullptr) plan = &make_plan(play, coin);
                play.make(plan->play.steps()[play.steps().size()]);
            }
        }
    }

    Solvable solvable() const override { return slips_ == 0 ? Solvable::yes : Solvable::no; }

  private:
    /// Returns a random step if the player slips. The lowest six bits of the word say whether it does, or between two
    /// levels the next six. `below` picks the step by the highest bits.
    std::optional<Step> slip(const Play& play, Coin& coin) const {
        const std::uint32_t word = coin.word(play);
        if (word % 64 * 64 + word / 64 % 64 >= slips_) return std::nullopt;
        return play.legal().list()[below(word, play.legal().size())];
    }

    const PlannedPlay& make_plan(const Play& play, const Coin& coin) const {
        thread_local Planner planner;
        const Stakes stakes = stakes_.at(coin.match());
        const auto plans = planner.plan(estimator_, play, coin.turn(), {stakes, search_.width, search_.endings});
        return (looks_ahead_ ? best_a_roll_ahead : best_at_second_look)(estimator_, plans, coin.turn(), stakes);
    }

    std::shared_ptr<const Network> network_;
    Estimator estimator_;
    GoalStakes stakes_;
    Search search_;
    bool looks_ahead_;
    std::uint32_t slips_;
};

}  // namespace

std::shared_ptr<const Strategy> make_expert(std::shared_ptr<const Network> network, const Rules& rules,
                                            const ExpertSettings& settings, Isa isa) {
    return std::make_shared<Expert>(std::move(network), rules, settings, isa);
}

}  // namespace dicelab::gioul
