#include "api/options.h"
#include "api/outputs.h"
#include "api/race/family.h"
#include "strategies/race/shared_solution.h"

namespace dicelab::api {
namespace {

int read_units(const Arguments& arguments, const race::Rules& rules, int score) {
    arguments.exclude("run", "points", "both say what the turn holds");
    if (!arguments.has("points") && (!arguments.has("run") || !rules.run_is_units)) {
        throw InputError("advise {} needs what the turn holds so far, such as {}", rules.game,
                         rules.run_is_units ? "--run 3" : "--points 12");
    }
    const std::string option = arguments.has("run") ? "run" : "points";
    const int unit = arguments.has("run") ? 1 : rules.unit;
    const int amount =
        parse_whole("--" + option, *arguments.text(option), 1,
                    arguments.has("run") ? rules.advances[0].back().units
                                         : std::max(rules.target, rules.unit * rules.advances[0].back().units));
    if (amount % unit != 0 || !rules.can_hold(amount / unit)) {
        throw InputError("no turn holds {} points; the least is {}, and they come in {}s", amount,
                         rules.unit * rules.advances[0].front().units, rules.unit);
    }
    if (amount / unit > rules.choices(score)) {
        throw InputError("with --{} {} and a score of {} there is no choice: the turn is banked at once from {} on",
                         option, amount, score, (rules.choices(score) + 1) * unit);
    }
    return amount / unit;
}

std::shared_ptr<const race::Matchup> read_position(const Arguments& arguments) {
    const auto from = arguments.text("from");
    read_turn(arguments);
    const Game& game = arguments.game();
    const std::vector<std::string> seats(from ? std::max<std::size_t>(2, split(*from, ",").size()) : 2, "random");
    auto matchup = std::static_pointer_cast<const race::Matchup>(
        game.prepare({game.info().name, seats, arguments.list("rule"), from}, arguments.resources()).matchup);
    race::require_solvable_size(matchup->rules(), std::vector(seats.size(), matchup->rules().goal()));
    return matchup;
}

class RaceAdvice {
  public:
    explicit RaceAdvice(const Arguments& arguments)
        : arguments_(arguments),
          matchup_(read_position(arguments)),
          rules_(matchup_->rules()),
          units_(reading(arguments.has("run") ? "run" : "points",
                         [&] { return read_units(arguments, rules_, matchup_->start()[0]); })),
          outputs_(arguments) {}

    void run() {
        const auto solution = race::shared_solution(rules_, matchup_->players(), arguments_.resources());
        arguments_.resources().release();
        const std::size_t position = solution->table().position(rules_, matchup_->start());
        const race::Prospects prospects = solution->prospects(position)[units_ - 1];
        const bool stops = prospects.roll - prospects.stop < race::kLeastGain;
        if (stops != solution->table().stops(position, units_)) {
            arguments_.resources().warn(
                fmt::format("best replies cycle here: {} is better against optimal, but would change the others' "
                            "best play, so optimal itself {}",
                            stops ? "stopping" : "rolling", stops ? "rolls" : "stops"));
        }
        arguments_.pass_on_warnings();
        write(prospects, stops);
        arguments_.call().tell(
            fmt::format("{}. With {} points in the turn at {}, stopping wins {:.4f}% and rolling {:.4f}%, if everybody "
                        "plays optimally.\n",
                        stops ? "Stop" : "Roll", units_ * rules_.unit, matchup_->position_text(), 100 * prospects.stop,
                        100 * prospects.roll));
    }

  private:
    void write(const race::Prospects& prospects, bool stops) {
        const RowSink rows = outputs_.rows("output");
        for (const bool stop : {true, false}) {
            const double chance = stop ? prospects.stop : prospects.roll;
            rows.write(Row()
                           .add("choice", stop ? "stop" : "roll")
                           .real("win_chance", chance, kExactDigits)
                           .real("loss", std::max(prospects.stop, prospects.roll) - chance, kExactDigits)
                           .flag("best", stop == stops)
                           .add("game", rules_.game)
                           .add("rules", rules_.values.text())
                           .add("from", matchup_->position_text())
                           .count("points", units_ * rules_.unit));
        }
        outputs_.commit();
    }

    Arguments arguments_;
    std::shared_ptr<const race::Matchup> matchup_;
    const race::Rules& rules_;
    int units_;
    Outputs outputs_;
};

}  // namespace

Ability race_advice() {
    return {{{"run", "N", "Run For It: the dice set aside in this turn"}, {"points", "P", "the points of this turn"}},
            prepare_as<RaceAdvice>,
            "what the turn holds, with --points"};
}

}  // namespace dicelab::api
