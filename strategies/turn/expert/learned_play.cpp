#include "strategies/turn/expert/learned_play.h"

#include <oneapi/tbb/enumerable_thread_specific.h>
#include <algorithm>
#include <optional>
#include <utility>

#include "strategies/turn/expert/lookahead.h"
#include "strategies/turn/expert/turn_planner.h"

namespace dicelab::turn {
namespace {

class PlannedPlay final : public Strategy {
  public:
    explicit PlannedPlay(std::shared_ptr<const Knowledge> knowledge) : knowledge_(std::move(knowledge)) {}

    std::size_t choose(const Decision& decision) const override {
        return (*knowledge_->repertoire)[tactic_at(decision.standing)].values.best(decision.choices, decision.points);
    }

    std::optional<Sight> sight() const override {
        const Folding& folding = knowledge_->inputs.folding();
        return Sight{.everyone = true, .only_gaps = folding.keeps_only_gaps, .only_needs = folding.keeps_only_needs};
    }

    void add_to_outlook(const Rules& /*rules*/, const Standing& standing, Outlook& outlook) const override {
        outlook.push_back(static_cast<int>(tactic_at(standing)));
    }

    double work_of_game() const override { return knowledge_->work_of_game; }

  private:
    struct Latest {
        std::optional<TurnPlanner> planner;
        Position position;
        std::size_t tactic = 0;
    };

    /// Standings that fold to one position are planned as that position, so that they are played alike.
    std::size_t tactic_at(const Standing& standing) const {
        Latest& latest = latest_.local();
        const Position position = knowledge_->inputs.folding().fold(*knowledge_->rules, standing);
        if (latest.planner && position == latest.position) return latest.tactic;
        if (!latest.planner) latest.planner.emplace(*knowledge_);
        latest.tactic = latest.planner->plan(position.standing());
        latest.position = position;
        return latest.tactic;
    }

    std::shared_ptr<const Knowledge> knowledge_;
    mutable tbb::enumerable_thread_specific<Latest> latest_;
};

class SteppedPlay final : public Strategy {
  public:
    explicit SteppedPlay(std::shared_ptr<const Knowledge> knowledge) : knowledge_(std::move(knowledge)) {}

    std::size_t choose(const Decision& decision) const override {
        // A network can take two positions for better than each other. Chance then breaks the circle.
        constexpr int kLongestTurn = 1000;
        constexpr int kLongestGame = 5000;
        if (decision.rolls > kLongestTurn || decision.standing.round_number() > kLongestGame + decision.rules.rounds)
            return std::uint64_t{decision.seed} * decision.choices.size() >> 32;
        std::optional<Lookahead>& lookahead = lookaheads_.local();
        if (!lookahead) lookahead.emplace(*knowledge_);
        const std::span<const double> worths =
            lookahead->rate({decision.standing, decision.sheets != nullptr ? *decision.sheets : no_sheets_,
                             decision.node, decision.points},
                            decision.offer, decision.choices, Lookahead::Depth::deep);
        if (decision.sheets != nullptr) decision.sheets->reads |= lookahead->reads();
        return std::ranges::max_element(worths) - worths.begin();
    }

    /// Where only the score lasts, a turn that is too large to plan is also too large to follow exactly.
    std::optional<Sight> sight() const override {
        return knowledge_->rules->lasting ? std::optional(Sight{.own_score = true}) : std::nullopt;
    }

    double work_of_game() const override { return knowledge_->work_of_game; }

  private:
    std::shared_ptr<const Knowledge> knowledge_;
    Sheets no_sheets_;
    mutable tbb::enumerable_thread_specific<std::optional<Lookahead>> lookaheads_;
};

class SlippingPlay final : public Strategy {
  public:
    SlippingPlay(std::shared_ptr<const Strategy> strategy, double share)
        : strategy_(std::move(strategy)), share_(share) {}

    /// The low half of the seed says whether it slips, and the high half where to.
    std::size_t choose(const Decision& decision) const override {
        if ((decision.seed & 0xFFFF) >= share_ * 0x1p16) return strategy_->choose(decision);
        return (decision.seed >> 16) * decision.choices.size() >> 16;
    }

    double work_of_game() const override { return strategy_->work_of_game(); }

  private:
    std::shared_ptr<const Strategy> strategy_;
    double share_;
};

}  // namespace

std::shared_ptr<const Strategy> make_learned_play(std::shared_ptr<const Knowledge> knowledge) {
    if (knowledge->method() == Method::turns) return std::make_shared<PlannedPlay>(std::move(knowledge));
    return std::make_shared<SteppedPlay>(std::move(knowledge));
}

std::shared_ptr<const Strategy> with_slips(std::shared_ptr<const Strategy> strategy, double share) {
    return share == 0 ? strategy : std::make_shared<SlippingPlay>(std::move(strategy), share);
}

}  // namespace dicelab::turn
