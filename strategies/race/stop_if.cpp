#include "strategies/race/stop_if.h"

#include "strategies/expression.h"
#include "strategies/race/tabulate.h"

namespace dicelab::race {
namespace {

enum Variable : std::uint8_t { kPoints, kRun, kScore, kOpponent, kLead, kNeed, kTarget, kPlayers };

class StopIf final : public Strategy {
  public:
    StopIf(const std::string& text, const Rules& rules)
        : expression_(text, variables()), solvable_(rules.run_is_units || !expression_.uses(kRun)) {}

    bool stops(const Decision& decision) const override {
        const int score = decision.scores[0];
        const int opponent = *std::max_element(decision.scores.begin() + 1, decision.scores.end());
        const int target = decision.rules.target;
        const std::array values{decision.points,  decision.run,   score,  opponent,
                                score - opponent, target - score, target, static_cast<int>(decision.scores.size())};
        return expression_.evaluate(values) != 0;
    }

    bool is_solvable() const override { return solvable_; }

    bool reads_scores() const {
        return expression_.uses(kScore) || expression_.uses(kOpponent) || expression_.uses(kLead) ||
               expression_.uses(kNeed);
    }

  private:
    Expression expression_;
    bool solvable_;
};

}  // namespace

const std::vector<HelpEntry>& variables() {
    static const std::vector<HelpEntry> all{
        {"points", "what this turn is worth so far"},
        {"run", "the dice that make up those points"},
        {"score", "the player's banked points"},
        {"opponent", "the best of the other scores"},
        {"lead", "score - opponent"},
        {"need", "target - score"},
        {"target", "the points that win"},
        {"players", "how many play"},
    };
    return all;
}

std::shared_ptr<const Strategy> make_stop_if(const std::string& expression, const Rules& rules, int players) {
    const auto strategy = std::make_shared<const StopIf>(expression, rules);
    if (!strategy->is_solvable()) return strategy;
    return tabulate(strategy, rules, StopTable::Sees::leader, players, !strategy->reads_scores());
}

}  // namespace dicelab::race
