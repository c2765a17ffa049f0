#include "cli/advise_race.h"

#include "analysis/csv.h"
#include "cli/options.h"
#include "cli/terminal.h"
#include "sim/text.h"
#include "strategies/race/solution.h"

namespace dicelab::cli {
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

struct Question {
    std::shared_ptr<const race::Matchup> matchup;
    int units;
};

Question read_question(const Arguments& arguments) {
    const auto from = arguments.text("from");
    read_turn(arguments);
    const Game& game = read_game(arguments);
    Resources resources;
    const std::vector<std::string> seats(from ? std::max<std::size_t>(2, split(*from, ",").size()) : 2, "random");
    const auto matchup = std::dynamic_pointer_cast<const race::Matchup>(
        game.prepare({game.info().name, seats, arguments.list("rule"), from}, resources).matchup);
    if (!matchup) throw InputError("there is no adviser for {}", game.info().name);
    race::require_solvable_size(matchup->rules(), std::vector(seats.size(), matchup->rules().goal()));
    return {matchup, read_units(arguments, matchup->rules(), matchup->start()[0])};
}

}  // namespace

void check_race_advice(const Arguments& arguments) { read_question(arguments); }

int advise_race(const Arguments& arguments) {
    const auto [matchup, units] = read_question(arguments);
    const race::Rules& rules = matchup->rules();
    OutputFile output(read_output(arguments));

    const auto solution = race::Solution::optimal(rules, matchup->players());
    const std::size_t position = solution.table().position(rules, matchup->start());
    const race::Prospects prospects = solution.prospects(position)[units - 1];
    const bool stops = prospects.roll - prospects.stop < race::kLeastGain;
    Resources resources;
    if (solution.regret().positions > 0) resources.warn(describe(solution.regret()));
    if (stops != solution.table().stops(position, units)) {
        resources.warn(
            fmt::format("best replies cycle here: {} is better against optimal, but would change the others' "
                        "best play, so optimal itself {}",
                        stops ? "stopping" : "rolling", stops ? "rolls" : "stops"));
    }
    tell_warnings(resources);
    CsvWriter csv(output);
    for (const bool stop : {true, false}) {
        const double chance = stop ? prospects.stop : prospects.roll;
        csv.write(Row()
                      .add("choice", stop ? "stop" : "roll")
                      .real("win_chance", chance, kExactDigits)
                      .real("loss", std::max(prospects.stop, prospects.roll) - chance, kExactDigits)
                      .add("best", stop == stops ? "true" : "false")
                      .add("game", rules.game)
                      .add("rules", rules.values.text())
                      .add("from", matchup->position_text())
                      .count("points", units * rules.unit));
    }
    output.commit();
    if (!arguments.has("quiet")) {
        tell(
            fmt::format("{}. With {} points in the turn at {}, stopping wins {:.4f}% and rolling {:.4f}%, if everybody "
                        "plays optimally.\n",
                        stops ? "Stop" : "Roll", units * rules.unit, matchup->position_text(), 100 * prospects.stop,
                        100 * prospects.roll));
    }
    return kDone;
}

}  // namespace dicelab::cli
