#include "analysis/experiment_file.h"
#include "analysis/forecast.h"
#include "cli/campaign.h"
#include "cli/commands.h"
#include "cli/driver.h"
#include "cli/options.h"
#include "cli/plotter.h"
#include "cli/report.h"
#include "cli/simulate.h"
#include "cli/terminal.h"
#include "sim/text.h"
#include "strategies/text_file.h"

namespace dicelab::cli {
namespace {

/// These say how a process runs, so they stay on the command line.
const std::vector<std::string> kProcessOptions{"threads", "isa", "quiet", "checkpoint", "shard"};

std::map<std::string, Command> study_commands() {
    return {{"run", run_command()}, {"sweep", sweep_command()}, {"tournament", tournament_command()}};
}

/// A study's keys are its command's options. `rule` reads better in the plural there.
ExperimentSchema schema_of(const std::map<std::string, Command>& commands) {
    ExperimentSchema schema;
    for (const auto& [kind, command] : commands) {
        auto& keys = schema[kind];
        keys = {{"game", KeyShape::value},
                {"strategies", KeyShape::list},
                {"plot", KeyShape::value},
                {"plot-options", KeyShape::list}};
        for (const Option& option : command.options) {
            if (find_name(option.name, kProcessOptions)) continue;
            keys[option.name == "rule" ? "rules" : option.name] = option.value.empty() ? KeyShape::flag
                                                                  : option.repeatable  ? KeyShape::assignments
                                                                                       : KeyShape::value;
        }
    }
    return schema;
}

class Experiment {
  public:
    explicit Experiment(const Arguments& arguments)
        : arguments_(arguments),
          path_(arguments.operands[0]),
          folder_(std::filesystem::path(path_).parent_path()),
          campaign_(arguments.has("dry-run") ? std::nullopt : arguments.text("checkpoint")) {
        const auto commands = study_commands();
        const ExperimentSchema schema = schema_of(commands);
        campaign_.claim(path_, "the experiment file");
        if (const auto manifest = arguments.text("manifest")) {
            OutputFile::check(*manifest);
            campaign_.claim(*manifest, "--manifest");
        }
        for (const ExperimentEntry& entry : parse_experiment(read_file(path_, kLargestExperiment), path_, schema)) {
            try {
                add(entry, commands.at(entry.kind), schema.at(entry.kind));
            } catch (const InputError& error) {
                throw InputError("{}, line {}, in {}.{}: {}", printable(path_), line_of(error.what(), entry),
                                 entry.kind, printable(entry.name), error.what());
            }
        }
    }

    int play() {
        campaign_.play([&](Simulation& done) {
            if (const auto plot = plots_.find(done.study().name); plot != plots_.end()) Plotter().draw(plot->second);
        });
        if (const auto path = arguments_.text("manifest")) {
            std::vector<const Study*> studies;
            for (Simulation& simulation : campaign_.simulations()) studies.push_back(&simulation.study());
            OutputFile file(*path);
            file.write(encode_record(RecordKind::manifest, studies));
            file.commit();
        }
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
        tell(fmt::format("{} matchups, of about {} games in all, would take about {} on {}.\n", with_commas(matchups),
                         rounded_count(total.games), duration(total.seconds), Driver().describe(threads)));
        return kDone;
    }

  private:
    /// The line of the setting that a message is about, or else that of the study.
    static std::size_t line_of(std::string_view message, const ExperimentEntry& entry) {
        for (const auto& [key, setting] : entry.settings) {
            if (message.starts_with("--" + key + " ") || message.starts_with("--" + key + ",")) return setting.line;
        }
        for (const auto& [key, setting] : entry.settings) {
            if (key == "rules" && message.find("rule") != std::string_view::npos &&
                message.find("strategy") == std::string_view::npos)
                return setting.line;
            for (const std::string& value : setting.values) {
                if (message.find(quote(value)) != std::string_view::npos) return setting.line;
            }
        }
        return entry.line;
    }

    std::string beside_file(const std::string& path) const { return folder_ / path; }

    Arguments arguments_of(const ExperimentEntry& entry, const std::map<std::string, KeyShape>& keys) const {
        Arguments arguments{{}, {}, arguments_.driver};
        for (const auto& [key, setting] : entry.settings) {
            // Games and matches exclude each other, so only the default that suits the study applies.
            const bool is_other_size =
                setting.is_default && key == (entry.settings.contains("match-to") ? "games" : "matches");
            if (is_other_size || (keys.at(key) == KeyShape::flag && setting.values[0] == "false")) continue;
            const bool is_path = key == "output" || key == "plot" || find_name(key, kStudyFiles);
            arguments.options[key == "rules" ? "rule" : key] =
                is_path ? std::vector{beside_file(setting.values[0])} : setting.values;
        }
        for (const char* key : {"game", "strategies"}) {
            if (!arguments.has(key)) throw InputError("the key {} is missing; give it here or in [defaults]", key);
            for (const std::string& operand : arguments.list(key)) arguments.operands.push_back(operand);
        }
        arguments.options.emplace("output", std::vector{beside_file(entry.name + ".csv")});
        for (const char* option : {"threads", "isa", "quiet"}) {
            if (arguments_.has(option)) arguments.options[option] = arguments_.list(option);
        }
        return arguments;
    }

    void add(const ExperimentEntry& entry, const Command& command, const std::map<std::string, KeyShape>& keys) {
        const Arguments arguments = arguments_of(entry, keys);
        Workshop workshop = read_workshop(arguments);
        workshop.folder = folder_;
        campaign_.add(entry.name, command.plan(arguments), arguments, std::move(workshop));
        if (!arguments.has("plot")) return;
        const Plot plot{*arguments.text("output"), *arguments.text("plot"), arguments.list("plot-options")};
        campaign_.claim(plot.picture, "the plot of " + quote(entry.name));
        Plotter().check(plot);
        plots_[entry.name] = plot;
    }

    const Arguments& arguments_;
    std::string path_;
    std::filesystem::path folder_;
    Campaign campaign_;
    std::map<std::string, Plot> plots_;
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
