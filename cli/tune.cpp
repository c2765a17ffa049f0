#include "analysis/results.h"
#include "analysis/tuning/tuner.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/progress_bar.h"
#include "cli/report.h"
#include "cli/summary.h"
#include "sim/runner.h"
#include "sim/text.h"
#include "strategies/gioul/game.h"
#include "strategies/registry.h"

namespace dicelab::cli {
namespace {

/// One for each opponent.
std::vector<MatchupPlan> read_matchups(const Arguments& arguments) {
    read_game(arguments);
    const auto& operands = arguments.operands;
    if (operands.size() < 3) throw InputError("tune needs a strategy to tune and one or more opponents");
    std::vector<MatchupPlan> matchups;
    for (const std::string& opponent : std::span(operands).subspan(2)) {
        Arguments one = arguments;
        one.operands = {operands[0], operands[1], opponent};
        matchups.push_back({read_lineup(one)});
    }
    return matchups;
}

std::unique_ptr<SearchSpace> read_space(const Arguments& arguments, const Lineup& lineup, Resources& resources) {
    const std::vector<Varied> varied = parse_varied(arguments.list("vary"), std::span(lineup.strategies).first(1));
    for (const Varied& one : varied) {
        if (find_name(one.name, kProgressColumns))
            throw InputError("{} is a column of --progress; choose another name", quote(one.name));
    }
    if (!varied.empty()) return parameter_space(lineup, varied, resources);
    const Entrant entrant = read_game(arguments).parse_strategy(lineup.strategies[0]);
    if (!gioul::is_form_of_gioul(read_game(arguments)) || !canonical_name(entrant.text).starts_with("linear")) {
        throw InputError("{} has nothing to tune; give a linear:FILE, or a {{name}} with --vary name=FROM..TO",
                         quote(entrant.label));
    }
    const auto save = arguments.text("save");
    if (!save) throw InputError("tuning a linear: file needs --save FILE for the new weights");
    return weight_space(entrant.required_arguments("linear:weights.csv"),
                        entrant.label == entrant.text ? "linear:" + *save : entrant.label, resources);
}

/// `fast`: the vector kernels play these matchups.
Search read_search(const Arguments& arguments, int parameters, bool fast) {
    const auto whole = [&](const std::string& option, int standard, int least, int most) {
        return parse_whole("--" + option, arguments.text(option).value_or(std::to_string(standard)), least, most);
    };
    return {
        read_metric(arguments), whole("generations", std::min(15 + 4 * parameters, 120), 1, 100'000),
        whole("population", std::min(10 + parameters, 40), 4, 10'000),
        parse_count("--search-games", arguments.text("search-games").value_or(fast ? "10k" : "2k"), 1'000'000'000'000)};
}

int tune_strategy(const Arguments& arguments) {
    const Isa isa = read_isa(arguments);
    Outputs outputs(arguments, {"save", "progress", "manifest"});
    Study study{read_plan(arguments)};
    Plan& plan = study.plan;
    plan.matchups = read_matchups(arguments);
    Resources resources = read_resources(arguments);
    const auto space = read_space(arguments, plan.matchups[0].lineup, resources);
    // The weights from which the search begins have been read, and only they may be replaced by --save.
    Arguments without_save = arguments;
    if (!arguments.has("vary")) without_save.options.erase("save");
    Outputs(without_save, {"save", "progress", "manifest"}).protect(resources);
    const auto start = resources.digests();
    resources.before_reading = [&](const std::filesystem::path& path) {
        const auto is_start = [&](auto& file) {
            return OutputFile::identity(resources.folder / file.first) == OutputFile::identity(path);
        };
        if (std::none_of(start.begin(), start.end(), is_start)) outputs.protect(path.string());
    };
    const auto seat = [&](const SearchSpace::Point& point) {
        const std::string strategy = space->enter(point, resources);
        for (MatchupPlan& matchup : plan.matchups) matchup.lineup.strategies[0] = strategy;
        return prepare_jobs(study, resources);
    };
    const std::vector<Job> trial = seat(space->start());
    const bool fast = std::all_of(trial.begin(), trial.end(),
                                  [](const Job& job) { return job.matchup->kernel(Isa::best()) != nullptr; });
    const Search search = read_search(arguments, static_cast<int>(space->names().size()), fast);
    const bool has_size = arguments.has("games") || arguments.has("matches") || plan.precision;
    if (!fast && !has_size) plan.entries = 100'000;

    const Stopwatch stopwatch;
    Tuning tuning;
    const auto& generations = tuning.generations;
    {
        ProgressBar bar(arguments.has("quiet"));
        tuning = tune(*space, plan, search, resources, isa, [&](std::span<const Generation> so_far) {
            bar.show(static_cast<double>(so_far.size()) / search.generations,
                     fmt::format("mean score {:.4f}", so_far.back().mean_score));
        });
    }
    // Those about the opponents and the answer are given again below; those about other candidates are of no interest.
    resources.clear_cache();
    resources.clear_warnings();
    if (!tuning.made_a_difference) {
        resources.warn(
            "nothing that was tried made a difference to the result, so the answer is no better than any "
            "other; try another range, or more --search-games");
    }
    study.progress = play_all(seat(tuning.answer), isa);
    if (arguments.has("save")) space->save(tuning.answer, outputs.open("save"));
    if (arguments.has("progress")) write_progress(*space, generations, outputs.open("progress"));
    write_manifest(study, arguments, outputs);
    write_results(study, outputs.open("output"));
    outputs.commit();
    tell_warnings(resources);
    if (arguments.has("quiet")) return kDone;
    tell(fmt::format("After {} generations and {} games in {}, the strategy is\n  {}\nOn fresh dice:\n",
                     generations.size(), rounded_count(static_cast<double>(generations.back().games)),
                     duration(stopwatch.seconds()),
                     printable(arguments.has("vary") ? plan.matchups[0].lineup.strategies[0]
                                                     : "linear:" + arguments.text("save").value_or(""))));
    for (std::size_t i = 0; i < study.facts.size(); ++i) {
        const Estimates estimates = study.estimates(i);
        tell(fmt::format("  against {} it wins {} of {}, with net points of {}\n", printable(study.facts[i].labels[1]),
                         percent_range(estimates.contest_win_rate(0)), contests(study),
                         range(estimates.net_points(0))));
    }
    return kDone;
}

}  // namespace

Command tune_command() {
    return {
        "tune",
        "GAME STRATEGY OPPONENT...",
        "Search a strategy's {name} parameters, or the weights of a linear: file.\n"
        "The result is measured on fresh dice, with --games games: 1M, or 100k if the vector kernels cannot play it.",
        combine({{{"vary", "NAME=FROM..TO", "a parameter and its range, with :STEP for a grid; repeatable", true},
                  {"save", "FILE", "write the weights, or the strategy's text"},
                  {"progress", "FILE", "write a row for each generation"},
                  {"metric", "NAME", "win-rate (default) or points"},
                  {"generations", "N", "default: 15, and 4 more for each parameter"},
                  {"population", "N", "candidates in a generation (default: 10, and 1 more for each parameter)"},
                  {"search-games", "N", "for each candidate and opponent (default 10k, or 2k off the kernels)"}},
                 size_options(),
                 lineup_options(),
                 dice_options(),
                 bot_options(),
                 output_options(),
                 {manifest_option()},
                 machine_options()}),
        {"tune gioul 'maximize:{a}*points_held - stacking' spread --vary a=0..50",
         "tune gioul linear:start.csv spread --save better.csv --progress progress.csv"},
        tune_strategy};
}

}  // namespace dicelab::cli
