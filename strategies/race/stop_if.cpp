#include "strategies/race/stop_if.h"

#include <atomic>
#include <cmath>
#include "sim/interrupt.h"
#include "sim/parallel.h"
#include "strategies/columns.h"
#include "strategies/expression.h"
#include "strategies/race/table_filling.h"

namespace dicelab::race {
namespace {

enum Variable : std::uint8_t { kPoints, kRun, kScore, kOpponent, kLead, kNeed, kTarget, kPlayers };

class StopIf final : public Strategy {
  public:
    StopIf(const std::string& text, const Rules& rules, int players)
        : expression_(text, variables()),
          target_(rules.target),
          players_(players),
          solvable_(rules.run_is_units || !expression_.uses(kRun)) {}

    bool stops(const Decision& decision) const override {
        const int opponent = *std::max_element(decision.scores.begin() + 1, decision.scores.end());
        return expression_.evaluate(values_at(decision.scores[0], opponent, decision.points, decision.run)) != 0;
    }

    void fill(StopTable& table, const Rules& rules) const {
        std::atomic<bool> gives_numbers{true};
        for_each_index(0, rules.goal(), [&](std::size_t leader) {
            throw_if_interrupted();
            if (!fill_against(static_cast<int>(leader), table, rules)) gives_numbers = false;
        });
        // Asking in order reports the first decision that fails, however the threads ran.
        if (!gives_numbers) ask_everywhere(*this, table, rules, players_);
    }

    bool is_solvable() const override { return solvable_; }

    bool reads_scores() const {
        return expression_.uses(kScore) || expression_.uses(kOpponent) || expression_.uses(kLead) ||
               expression_.uses(kNeed);
    }

  private:
    std::array<int, kPlayers + 1> values_at(int score, int opponent, int points, int run) const {
        return {points, run, score, opponent, score - opponent, target_ - score, target_, players_};
    }

    /// The positions with the best other player on the level `leader`. Returns whether each gave a number.
    bool fill_against(int leader, StopTable& table, const Rules& rules) const {
        Calculation::Columns columns(expression_.calculation(), rules.choices(0));
        bool gives_numbers = true;
        for (int own = 0; own < rules.goal(); ++own) {
            const int choices = rules.choices(own * rules.unit);
            const auto values = values_at(own * rules.unit, leader * rules.unit, rules.unit, 1);
            for (std::size_t variable = 0; variable < values.size(); ++variable) {
                double* column = columns.variable(variable);
                const int growth = variable == kPoints || variable == kRun ? values[variable] : 0;
                for (int i = 0; column != nullptr && i < choices; ++i) column[i] = values[variable] + growth * i;
            }
            const auto results = columns.results(choices);
            for (int units = 1; units <= choices; ++units) {
                if (results[units - 1] == 0 || !rules.can_hold(units)) continue;
                gives_numbers &= std::isfinite(results[units - 1]);
                table.set_stop(leader * rules.goal() + own, units);
            }
        }
        return gives_numbers;
    }

    Expression expression_;
    int target_;
    int players_;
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
    const auto strategy = std::make_shared<const StopIf>(expression, rules, players);
    if (!strategy->is_solvable()) return strategy;
    return tabulate_by([&](StopTable& table) { strategy->fill(table, rules); }, strategy, rules,
                       StopTable::Sees::leader, players, !strategy->reads_scores());
}

}  // namespace dicelab::race
