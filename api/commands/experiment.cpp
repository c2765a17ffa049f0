#include "api/commands/commands.h"
#include "api/experiment/dry_run.h"
#include "api/experiment/study_arguments.h"
#include "api/options.h"
#include "sim/supervision.h"

namespace dicelab::api {
namespace {

constexpr std::size_t kMostStudies = 10'000;

std::vector<ExperimentEntry> read_entries(const Arguments& arguments, const std::string& path) {
    arguments.call().claims.read(path);
    auto entries = parse_experiment(read_file(path, kLargestExperiment), path, experiment_schema());
    if (entries.size() <= kMostStudies) return entries;
    throw InputError("{} has {} studies, and the limit is {}; a sweep holds many matchups in one", quote(path),
                     with_commas(entries.size()), with_commas(kMostStudies));
}

class Experiment {
  public:
    explicit Experiment(const Arguments& arguments)
        : arguments_(arguments),
          campaign_(arguments.call(), arguments.has("dry-run") ? std::nullopt : arguments.path("checkpoint")) {
        if (arguments.inputs.size() != 1)
            throw InputError("experiment takes one TOML file, not {}", arguments.inputs.size()).about("inputs");
        if (const auto manifest = arguments.path("manifest")) claim_output(arguments, "manifest", *manifest);
        reading("inputs", [&] { add_studies(arguments.locate(arguments.inputs[0])); });
        for (const char* option : {"checkpoint", "manifest"}) {
            if (arguments.has(option) && campaign_.simulations().empty())
                throw InputError("--{} needs a run, a sweep or a tournament in the file", option).about(option);
        }
    }

    void run() {
        if (arguments_.has("dry-run")) return forecast_campaign(campaign_, arguments_, !questions_.empty());
        campaign_.play([&](Simulation& done) { draw(done.study().name); });
        for (auto& [name, answer] : questions_) {
            arguments_.call().tell(fmt::format("\n{}\n", printable(name)));
            std::exchange(answer, nullptr)();
            draw(name);
        }
        if (const auto path = arguments_.path("manifest")) {
            std::vector<const Study*> studies;
            for (Simulation& simulation : campaign_.simulations()) studies.push_back(&simulation.study());
            OutputFile file(*path);
            write_record(RecordKind::manifest, studies, file);
            file.commit();
        }
        if (!undrawn_.empty())
            throw RunError("every CSV is complete, but these could not be drawn: {}", join(undrawn_, ", "));
    }

  private:
    void add_studies(const std::filesystem::path& path) {
        const std::vector<ExperimentEntry> entries = read_entries(arguments_, path);
        Phase phase("checking", entries.size());
        for (const ExperimentEntry& entry : entries) {
            phase.at(&entry - entries.data());
            try {
                add(entry, study_arguments(entry, arguments_.call(), path.parent_path()));
            } catch (const InputError& error) {
                throw InputError("{}, line {}, in {}.{}: {}", printable(path.string()), line_of(error, entry),
                                 entry.kind, printable(entry.name), error.what());
            }
        }
    }

    void add(const ExperimentEntry& entry, const Arguments& arguments) {
        if (arguments.command().plan != nullptr) {
            campaign_.add(arguments);
        } else {
            questions_.emplace_back(entry.name, arguments.command().prepare(arguments));
        }
        if (auto plot = study_plot(entry, arguments)) plots_[entry.name] = std::move(*plot);
    }

    /// A plot that fails does not hold up the studies after it.
    void draw(const std::string& name) {
        if (plots_.contains(name) && !Plotter().draw(plots_[name])) undrawn_.push_back(quote(plots_[name].picture));
    }

    Arguments arguments_;
    Campaign campaign_;
    std::vector<std::pair<std::string, Task>> questions_;  // the studies that play nothing, which no checkpoint holds
    std::map<std::string, Plot> plots_;
    std::vector<std::string> undrawn_;
};

}  // namespace

Command experiment_command() {
    return {"experiment",
            Command::Operands::inputs,
            "FILE.toml",
            "Play the runs, sweeps and tournaments of a file, and write their CSVs and plots.\n"
            "Each is a table such as [sweep.NAME], with game, strategies and the options of its command as keys.\n"
            "[defaults] holds what they share. Paths are relative to the file.",
            combine({{{"dry-run", "", "list the matchups and estimate the time, but write no file"},
                      checkpoint_option(),
                      manifest_option(),
                      quiet_option()},
                     machine_options()}),
            {"experiment study.toml --checkpoint study.json", "experiment study.toml --dry-run"},
            prepare_as<Experiment>};
}

}  // namespace dicelab::api
