#include "strategies/gioul/expert/expert.h"

#include <cmath>
#include "strategies/gioul/exact/bear_off.h"
#include "strategies/gioul/expert/lookahead.h"

namespace dicelab::gioul {
namespace {

/// At each level, so many of 64 steps are made at random. The numbers space the levels evenly in rating.
constexpr std::array<std::uint32_t, kLevels> kSlips{58, 41, 25, 10, 0};

constexpr int kBeam = 10;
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
    const int usual = settings.depth > 0 ? kLookaheadBeam : settings.level == kLevels ? kBeam : 1;
    return {settings.goal, static_cast<std::size_t>(settings.beam.value_or(usual)),
            settings.depth > 0 ? kLookaheadEndings : 1};
}

class Expert final : public Strategy {
  public:
    Expert(std::shared_ptr<const Network> network, const ExpertSettings& settings, Isa isa)
        : network_(std::move(network)),
          estimator_(network_->weights, isa),
          search_(search_for(settings)),
          slips_(slips_for(settings)) {}

    void play(Play& play, Coin& coin) const override {
        const PlannedPlay* plan = nullptr;
        while (!play.over()) {
            if (const std::optional<Step> step = slip(play, coin)) {
                play.make(*step);
                plan = nullptr;
            } else if (only_bearing_off(play)) {
                play.make(bear_off_table(play.rules().ladder_applies(coin.turn())).best_step(play));
            } else {
                if (plan == nullptr) plan = &make_plan(play, coin.turn());
                play.make(plan->play.steps()[play.steps().size()]);
            }
        }
    }

    Solvable solvable() const override { return slips_ == 0 ? Solvable::yes : Solvable::no; }

  private:
    /// Returns a random step if the player slips. The lowest six bits of the word say whether it does, or between two
    /// levels the next six. `below` picks the step by the highest bits.
    std::optional<Step> slip(const Play& play, Coin& coin) const {
        if (slips_ == 0) return std::nullopt;
        const std::uint32_t word = coin.word(play);
        if (word % 64 * 64 + word / 64 % 64 >= slips_) return std::nullopt;
        return play.legal().list()[below(word, play.legal().size())];
    }

    /// The table knows nothing of 2-point losses, so for points it waits until a checker is off.
    bool only_bearing_off(const Play& play) const {
        return play.mine().held() <= kHome && !can_block(play.mine(), play.theirs(), play.rules().direction) &&
               (search_.goal == Goal::wins || play.mine().borne_off() > 0);
    }

    const PlannedPlay& make_plan(const Play& play, std::uint32_t turn) const {
        thread_local Planner planner;
        const std::span<const PlannedPlay> plans = planner.plan(estimator_, play, turn, search_);
        return plans.size() == 1 ? plans.front() : best_a_roll_ahead(estimator_, plans, turn, search_.goal);
    }

    std::shared_ptr<const Network> network_;
    Estimator estimator_;
    Search search_;
    std::uint32_t slips_;
};

}  // namespace

std::shared_ptr<const Strategy> make_expert(std::shared_ptr<const Network> network, const ExpertSettings& settings,
                                            Isa isa) {
    return std::make_shared<Expert>(std::move(network), settings, isa);
}

}  // namespace dicelab::gioul
