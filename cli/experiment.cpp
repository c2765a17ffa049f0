#include "analysis/forecast.h"
#include "cli/campaign.h"
#include "cli/commands.h"
#include "cli/driver.h"
#include "cli/options.h"
#include "cli/plotter.h"
#include "cli/report.h"
#include "cli/simulate.h"
#include "cli/study_arguments.h"
#include "cli/terminal.h"
#include "sim/text.h"
#include "strategies/text_file.h"

namespace dicelab::cli {
namespace {

class Experiment {
  public:
    explicit Experiment(const Arguments& arguments)
        : arguments_(arguments), campaign_(arguments.has("dry-run") ? std::nullopt : arguments.text("checkpoint")) {
        const std::filesystem::path path = arguments.operands[0];
        campaign_.files().read(path);
        if (const auto manifest = arguments.text("manifest")) claim(*manifest, "--manifest");
        for (const ExperimentEntry& entry :
             parse_experiment(read_file(path, kLargestExperiment), path, experiment_schema())) {
            try {
                add(entry, study_arguments(entry, arguments, path.parent_path()));
            } catch (const InputError& error) {
                throw InputError("{}, line {}, in {}.{}: {}", printable(path.string()), line_of(error.what(), entry),
                                 entry.kind, printable(entry.name), error.what());
            }
        }
        for (const char* option : {"checkpoint", "manifest"}) {
            if (arguments.has(option) && campaign_.simulations().empty())
                throw InputError("--{} needs a run, a sweep or a tournament in the file", option);
        }
    }

    int play() {
        campaign_.play([&](Simulation& done) { draw(done.study().name); });
        for (const Question& question : questions_) {
            if (!arguments_.has("quiet")) tell(fmt::format("\n{}\n", printable(question.name)));
            question.command.run(question.arguments);
            draw(question.name);
        }
        if (const auto path = arguments_.text("manifest")) {
            std::vector<const Study*> studies;
            for (Simulation& simulation : campaign_.simulations()) studies.push_back(&simulation.study());
            OutputFile file(*path);
            file.write(encode_record(RecordKind::manifest, studies));
            file.commit();
        }
        if (!undrawn_.empty())
            throw RunError("every CSV is complete, but these could not be drawn: {}", join(undrawn_, ", "));
        return kDone;
    }

    int dry_run() {
        const int threads = std::min(read_threads(arguments_), available_threads());
        OutputFile output{std::string(kStandardOutput)};
        CsvWriter csv(output);
        Forecast total;
        std::size_t matchups = 0;
        for (Simulation& simulation : campaign_.simulations()) {
            const Study& study = simulation.study();
            const std::vector<Forecast> all = forecast(study, simulation.jobs(), read_isa(arguments_));
            for (std::size_t i = 0; i < all.size(); ++i, ++matchups) {
                const MatchupFacts& facts = study.facts[i];
                csv.write(Row()
                              .label("study", study.name)
                              .count("matchup", i + 1)
                              .label("strategies", join(facts.labels, " vs "))
                              .add("game", facts.game)
                              .add("rules", facts.rules)
                              .add("from", facts.from)
                              .real("estimated_games", all[i].games, 0)
                              .real("estimated_seconds", all[i].seconds / threads, 3));
                total = {total.games + all[i].games, total.seconds + all[i].seconds / threads};
            }
        }
        output.commit();
        tell(fmt::format("{} matchups, of about {} games in all, would take about {} on {}{}.\n", with_commas(matchups),
                         rounded_count(total.games), duration(total.seconds), Driver().describe(threads),
                         questions_.empty() ? "" : ", without solve and advise"));
        return kDone;
    }

  private:
    /// A study that is no simulation. These are short, so they come last and no checkpoint holds them.
    struct Question {
        std::string name;
        const Command& command;
        Arguments arguments;
    };

    void claim(const std::string& path, const std::string& writer) {
        OutputFile::check(path);
        campaign_.files().write(path, writer);
    }

    void add(const ExperimentEntry& entry, const Arguments& arguments) {
        const Command& command = study_commands().at(entry.kind);
        if (command.plan != nullptr) {
            Resources resources = read_resources(arguments);
            resources.finds_bots = true;
            campaign_.add(entry.name, command.plan(arguments), arguments, std::move(resources));
        } else {
            campaign_.files().read(command.check(arguments));
            questions_.push_back({entry.name, command, arguments});
        }
        std::vector<std::string> files;
        for (const auto& [key, values] : arguments.options) {
            if (!is_output_key(key)) continue;
            if (key == "plot" || command.plan == nullptr)
                claim(values[0], fmt::format("the {} of {}", key, quote(entry.name)));
            if (key != "plot" && key != "manifest") files.push_back(key);
        }
        if (!arguments.has("plot")) return;
        const std::string& drawn = files[require_name(
            "plot-of, among the study's files:", arguments.text("plot-of").value_or("output"), files)];
        plots_[entry.name] = {arguments.list(drawn)[0], arguments.list("plot")[0], arguments.list("plot-options")};
        Plotter().check(plots_[entry.name]);
        // Only the result names the game and its rules.
        if (const std::string result = read_output(arguments); drawn != "output" && result != kStandardOutput)
            plots_[entry.name].options.insert(plots_[entry.name].options.begin(), "--result=" + result);
    }

    /// A plot that fails does not hold up the studies after it.
    void draw(const std::string& name) {
        if (plots_.contains(name) && !Plotter().draw(plots_[name])) undrawn_.push_back(quote(plots_[name].picture));
    }

    const Arguments& arguments_;
    Campaign campaign_;
    std::vector<Question> questions_;
    std::map<std::string, Plot> plots_;
    std::vector<std::string> undrawn_;
};

int experiment(const Arguments& arguments) {
    if (arguments.operands.size() != 1)
        throw InputError("experiment takes one TOML file, not {}", arguments.operands.size());
    Experiment checked(arguments);
    return arguments.has("dry-run") ? checked.dry_run() : checked.play();
}

}  // namespace

Command experiment_command() {
    return {"experiment",
            "FILE.toml",
            "Play the runs, sweeps and tournaments of a file, and write their CSVs and plots.\n"
            "Each is a table such as [sweep.NAME], with game, strategies and the options of its command as keys.\n"
            "[defaults] holds what they share. Paths are relative to the file.",
            combine({{{"dry-run", "", "list the matchups and estimate the time, but write no file"},
                      checkpoint_option(),
                      manifest_option(),
                      {"quiet", "", "no progress bar and no summary"}},
                     machine_options()}),
            {"experiment study.toml --checkpoint study.json", "experiment study.toml --dry-run"},
            experiment};
}

}  // namespace dicelab::cli
