#include <filesystem>

#include "analysis/results.h"
#include "analysis/tuning/tuner.h"
#include "api/commands/commands.h"
#include "api/family.h"
#include "api/options.h"
#include "api/page/page.h"
#include "api/simulation/study_files.h"
#include "api/summary/summary.h"
#include "api/summary/wording.h"
#include "base/file_lock.h"
#include "base/stopwatch.h"
#include "base/supervision.h"
#include "base/text.h"
#include "sim/runner.h"

namespace dicelab::api {
namespace {

const auto kGenerations = whole_option({"generations", "N", "default: 15, and 4 more for each parameter"}, 1, 100'000);
const auto kPopulation = whole_option(
    {"population", "N", "candidates in a generation (default: 10, and 1 more for each parameter)"}, 4, 10'000);
const auto kSearchGames = count_option(
    {"search-games", "N", "for each candidate and opponent (default 10k, or 2k off the kernels)"}, 1'000'000'000'000);

/// Returns a matchup for each opponent.
std::vector<MatchupPlan> read_matchups(const Arguments& arguments) {
    arguments.game();
    const auto& strategies = arguments.strategies;
    if (strategies.size() == 1 && arguments.has("players") && read_players(arguments) == 1)
        return {{read_lineup(arguments)}};
    if (strategies.size() < 2)
        throw InputError("tune needs a strategy to tune and one or more opponents, or --players 1").about("strategies");
    std::vector<MatchupPlan> matchups;
    for (const std::string& opponent : std::span(strategies).subspan(1)) {
        Arguments one = arguments;
        one.strategies = {strategies[0], opponent};
        matchups.push_back({read_lineup(one)});
    }
    return matchups;
}

std::unique_ptr<SearchSpace> read_parameters(const Arguments& arguments, const Lineup& lineup) {
    const std::vector<Varied> varied = parse_varied(arguments.list("vary"), std::span(lineup.strategies).first(1));
    for (const Varied& one : varied) {
        if (find_name(one.name, kProgressColumns))
            throw InputError("{} is a column of --progress; choose another name", quote(one.name));
    }
    return varied.empty() ? nullptr : parameter_space(lineup, varied, arguments.resources());
}

std::unique_ptr<SearchSpace> read_weights(const Arguments& arguments) {
    const Entrant entrant = arguments.game().parse_strategy(arguments.strategies[0], arguments.resources().guests);
    if (auto space = family_of(arguments).weight_space(entrant, arguments)) return space;
    throw InputError("{} has nothing to tune; give a linear:FILE, or a {{name}} with --vary name=FROM..TO",
                     quote(entrant.label));
}

/// Reads the size of the search. `fast` says that the vector kernels play these matchups.
Search read_search(const Arguments& arguments, int parameters, bool fast) {
    return {arguments[kMetric], arguments.given(kGenerations).value_or(std::min(15 + 4 * parameters, 120)),
            arguments.given(kPopulation).value_or(std::min(10 + parameters, 40)),
            arguments.given(kSearchGames).value_or(fast ? 10'000 : 2000)};
}

class Tune {
  public:
    explicit Tune(const Arguments& arguments)
        : arguments_(arguments), outputs_(arguments), study_{read_plan(arguments)} {
        Plan& plan = study_.plan;
        plan.matchups = read_matchups(arguments);
        space_ = reading("vary", [&] { return read_parameters(arguments, plan.matchups[0].lineup); });
        if (!space_) space_ = reading("strategies", [&] { return read_weights(arguments); });
        if (const auto save = arguments.path("save")) {
            replaces_start(*save) ? OutputFile::check(*save) : claim_output(arguments, "save", *save);
        }
        if (const auto checkpoint = arguments.path("checkpoint")) {
            if (*checkpoint == kStandardOutput)
                throw InputError("--checkpoint needs the name of a file").about("checkpoint");
            claim_output(arguments, "checkpoint", *checkpoint);
            arguments.call().claims.write(FileLock::path_for(*checkpoint), "the checkpoint's lock");
        }
        const std::vector<Job> trial = seat(space_->start());
        const bool fast =
            std::all_of(trial.begin(), trial.end(), [](const Job& job) { return !job.matchup->obstacle(); });
        search_ = read_search(arguments, static_cast<int>(space_->names().size()), fast);
        const bool has_size = arguments.has("games") || arguments.has("matches") || plan.precision;
        if (!fast && !has_size) plan.entries = 100'000;
        description_ = describe_search();
    }

    void run() {
        const Stopwatch stopwatch;
        std::optional<FileLock> lock;
        if (const auto checkpoint = arguments_.path("checkpoint")) {
            arguments_.call().warn(lock.emplace(*checkpoint).warning());
            if (std::filesystem::exists(*checkpoint)) {
                log_ = reading("checkpoint", [&] { return load_search(*checkpoint, description_); });
                arguments_.call().tell(fmt::format("Going on from {}.\n", quote(*checkpoint)));
            }
        }
        const Tuning tuning = search_and_measure();
        if (arguments_.has("save")) space_->save(tuning.answer, outputs_.file("save"));
        if (arguments_.has("progress")) write_progress(*space_, tuning.generations, outputs_.rows("progress"));
        write_manifest(study_, outputs_);
        write_results(study_, outputs_.rows("output"));
        outputs_.commit();
        arguments_.pass_on_warnings();
        arguments_.call().tell(summary(tuning, stopwatch.seconds()));
    }

  private:
    /// Of all that is read, only the weights from which the search begins may be replaced. No other is read yet.
    bool replaces_start(const std::string& save) const {
        const auto& read = arguments_.resources().files.digests();
        return !arguments_.has("vary") && std::any_of(read.begin(), read.end(), [&](auto& file) {
            return OutputFile::identity(arguments_.locate(file.first)) == OutputFile::identity(save);
        });
    }

    std::vector<Job> seat(const SearchSpace::Point& point) {
        const std::string strategy = space_->enter(point, arguments_.resources());
        for (MatchupPlan& matchup : study_.plan.matchups) matchup.lineup.strategies[0] = strategy;
        std::vector<Job> jobs = prepare_jobs(study_, arguments_.resources());
        for (MatchupFacts& facts : study_.facts) facts.labels[0] = space_->label().value_or(facts.labels[0]);
        return jobs;
    }

    /// The size of the last measurement is left out, so that it can be changed without searching again.
    std::string describe_search() const {
        Arguments search = arguments_;
        for (const char* option : {"games", "matches", "precision", "save", "progress"}) search.options.erase(option);
        std::string text = fmt::format("{}, {} games each, dice {}", command_line(search, study_.plan.schedule.seed),
                                       search_.entries, study_.dice_version);
        for (const auto& [path, sum] : study_.digests) text += fmt::format(", {} {}", path, sum);
        return text;
    }

    void save_checkpoint() const {
        if (const auto checkpoint = arguments_.path("checkpoint")) save_search(*checkpoint, description_, log_);
    }

    Tuning search_and_measure() {
        try {
            Tuning tuning = search();
            best_so_far_ = tuning.answer;
            save_checkpoint();
            measure(tuning.answer);
            return tuning;
        } catch (const Interrupted&) {
            keep_best_so_far();
            throw;
        }
    }

    void keep_best_so_far() {
        std::atomic<bool> never{false};
        Supervisor supervisor(never);
        const Supervised undisturbed(&supervisor);
        save_checkpoint();
        if (!best_so_far_) return;
        std::string text = "The search was stopped. Its best so far";
        if (arguments_.has("vary")) text += " is " + printable(space_->enter(*best_so_far_, arguments_.resources()));
        if (auto save = arguments_.path("save")) {
            // The weights from which the search began are needed to go on with it.
            if (replaces_start(*save)) *save += ".stopped";
            OutputFile file(*save);
            space_->save(*best_so_far_, file);
            file.commit();
            text += fmt::format("{} is kept in {}", arguments_.has("vary") ? ", which" : "", quote(*save));
        }
        arguments_.call().warn(text + (arguments_.has("checkpoint")
                                           ? ". The same command goes on from there."
                                           : ". With --checkpoint FILE, a search can go on after a stop."));
    }

    Tuning search() {
        constexpr double kSecondsBetweenSaves = 10;
        Stopwatch unsaved;
        Resources& resources = arguments_.resources();
        Phase phase("searching", search_.generations);
        Tuning tuning =
            tune(*space_, study_.plan, search_, resources, arguments_.call().machine.isa, log_,
                 [&](std::span<const Generation> so_far) {
                     best_so_far_ = so_far.back().centre;
                     if (unsaved.seconds() >= kSecondsBetweenSaves) {
                         save_checkpoint();
                         unsaved = {};
                     }
                     phase.report(so_far.size(), fmt::format("mean score {:.4f}", so_far.back().mean_score));
                 });
        // Warnings about the opponents and the answer come again; those about other candidates are of no interest.
        resources.cache.clear();
        resources.warnings.clear();
        if (!tuning.made_a_difference) {
            resources.warnings.add(
                "nothing that was tried made a difference to the result, so the answer is no better than any "
                "other; try another range, or more --search-games");
        }
        return tuning;
    }

    void measure(const SearchSpace::Point& answer) {
        std::vector<Job> jobs = seat(answer);
        Phase phase("measuring", jobs.size());
        Ledger ledger(std::move(jobs), study_.progress, arguments_.call().machine.isa,
                      [&](const Block& block, const BlockResult& /*result*/) {
                          const std::size_t matchup = block.job_index;
                          if (phase.due())
                              phase.report(static_cast<double>(matchup) +
                                           share_done(study_, matchup, study_.progress[matchup].tally));
                      });
        play_all(ledger);
    }

    std::string summary(const Tuning& tuning, double seconds) const {
        const std::string strategy = arguments_.has("vary") ? study_.plan.matchups[0].lineup.strategies[0]
                                                            : "linear:" + arguments_.text("save").value_or("");
        std::string text =
            fmt::format("After {} generations and {} games in {}, the strategy is\n  {}\nOn fresh dice:\n",
                        tuning.generations.size(), rounded_count(static_cast<double>(tuning.generations.back().games)),
                        duration(seconds), printable(strategy));
        for (std::size_t i = 0; i < study_.facts.size(); ++i) {
            const Estimates estimates = study_.estimates(i);
            if (estimates.players() == 1) return text + fmt::format("  alone it {}\n", describe_merit(estimates, 0));
            text += fmt::format("  against {} it wins {} of {}, with net points of {}\n",
                                printable(study_.facts[i].labels[1]), percent_range(estimates.contest_win_rate(0)),
                                contests(study_), range(estimates.net_points(0)));
        }
        return text;
    }

    Arguments arguments_;
    Outputs outputs_;
    Study study_;
    std::unique_ptr<SearchSpace> space_;
    Search search_;
    std::string description_;  // This describes the search that a checkpoint belongs to.
    SearchLog log_;
    std::optional<SearchSpace::Point> best_so_far_;
};

}  // namespace

Command tune_command() {
    return {
        "tune",
        Command::Operands::game_and_strategies,
        "GAME STRATEGY OPPONENT...",
        "Search a strategy's {name} parameters, or the weights of a linear: file.\n"
        "The result is measured on fresh dice, with --games games: 1M, or 100k if the vector kernels cannot play it.",
        combine({{repeatable("vary", "NAME=FROM..TO", "a parameter and its range, with :STEP for a grid; repeatable"),
                  {"save", "FILE", "write the weights, or the strategy's text"},
                  table_option("progress", "write a row for each generation"),
                  {"checkpoint", "FILE", "save the search here as it goes; the same command goes on from there"},
                  kMetric,
                  kGenerations,
                  kPopulation,
                  kSearchGames},
                 size_options(),
                 lineup_options(),
                 dice_options(),
                 {kBotTimeout},
                 output_options(),
                 {kManifest},
                 machine_options()}),
        {"tune gioul 'maximize:{a}*points_held - stacking' spread --vary a=0..50",
         "tune gioul linear:start.csv spread --save better.csv --progress progress.csv"},
        prepare_as<Tune>};
}

}  // namespace dicelab::api
