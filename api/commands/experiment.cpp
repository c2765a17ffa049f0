#include "api/commands/commands.h"
#include "api/experiment/dry_run.h"
#include "api/experiment/study_arguments.h"
#include "api/options.h"
#include "api/page/page.h"
#include "base/supervision.h"

namespace dicelab::api {
namespace {

constexpr std::size_t kMostStudies = 10'000;
constexpr std::size_t kMostStudiesOnPage = 200;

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
        if (const auto html = arguments.path("html")) {
            claim_output(arguments, "html", *html);
            page_.emplace(arguments);
            arguments.call().findings.emplace();
        }
        reading("inputs", [&] { add_studies(arguments.locate(arguments.inputs[0])); });
        for (const char* option : {"checkpoint", "manifest"}) {
            if (arguments.has(option) && campaign_.simulations().empty())
                throw InputError("--{} needs a run, a sweep or a tournament in the file", option).about(option);
        }
    }

    void run() {
        if (arguments_.has("dry-run")) return forecast_campaign(campaign_, arguments_, !questions_.empty());
        campaign_.play([&](Simulation& done) { show(done.arguments(), done.study().plan.schedule.seed); });
        for (auto& [question, answer] : questions_) {
            arguments_.call().remark(fmt::format("\n{}\n", printable(question.study())));
            std::exchange(answer, nullptr)();
            show(question, std::nullopt);
        }
        if (const auto path = arguments_.path("manifest")) {
            std::vector<const Study*> studies;
            for (Simulation& simulation : campaign_.simulations()) studies.push_back(&simulation.study());
            OutputFile file(*path);
            write_record(RecordKind::manifest, studies, file);
            file.commit();
        }
        if (page_) write_page();
        if (!undrawn_.empty())
            throw RunError("every CSV is complete, but these could not be drawn: {}", join(undrawn_, ", "));
    }

  private:
    void add_studies(const std::filesystem::path& path) {
        const std::vector<ExperimentEntry> entries = read_entries(arguments_, path);
        if (page_ && entries.size() > kMostStudiesOnPage)
            throw InputError("a page holds up to {} studies, and this file has {}; leave out --html, or split the file",
                             kMostStudiesOnPage, with_commas(entries.size()))
                .about("html");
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
            questions_.emplace_back(arguments, arguments.command().prepare(arguments));
        }
        names_.push_back(entry.name);
        if (auto plot = study_plot(entry, arguments)) plots_[entry.name] = std::move(*plot);
    }

    /// A plot that fails does not hold up the studies after it.
    void show(const Arguments& study, std::optional<std::uint64_t> seed) {
        const auto plot = plots_.find(study.study());
        if (plot != plots_.end() && !Plotter(study.call().frontend()).draw(plot->second))
            undrawn_.push_back(quote(plot->second.picture));
        if (!page_) return;
        Page::Section& section = sections_[study.study()];
        section = {study.study(), std::exchange(study.call().findings.value(), {}), command_line(study, seed), {}};
        page_->note_paths(study);
        const std::string result = study.path("output").value();
        for (const Option& option : combine({output_options(), study.command().options})) {
            const auto csv = option.takes == Option::Takes::table ? study.path(option.name) : std::nullopt;
            if (!csv || !std::filesystem::is_regular_file(*csv)) continue;
            Page::Section::Sheet& sheet = section.sheets.emplace_back(Page::Section::Sheet{*csv});
            if (*csv != result && std::filesystem::is_regular_file(result)) sheet.result = result;
            if (plot != plots_.end() && plot->second.csv == *csv) sheet = {*csv, plot->second.options};
        }
    }

    void write_page() {
        for (const std::string& name : names_) page_.value().add(sections_.at(name));
        page_.value().write(std::filesystem::path(arguments_.inputs[0]).stem(), command_line(arguments_));
    }

    Arguments arguments_;
    Campaign campaign_;
    std::vector<std::pair<Arguments, Task>> questions_;  // No checkpoint holds these studies.
    std::vector<std::string> names_;                     // All studies are named here, in the order of the file.
    std::optional<Page> page_;
    std::map<std::string, Page::Section> sections_;
    std::map<std::string, Plot> plots_;
    std::vector<std::string> undrawn_;
};

}  // namespace

Command experiment_command() {
    return {"experiment",
            Command::Operands::inputs,
            "FILE.toml",
            "Carry out the studies of a file, and write their CSVs and plots.\n"
            "Each is a table such as [sweep.NAME], with game, strategies and the options of its command as keys.\n"
            "[defaults] holds what they share. Paths are relative to the file.",
            combine({{{"dry-run", "", "list the matchups and estimate the time, but write no file"},
                      html_option(),
                      checkpoint_option(),
                      kManifest,
                      kQuiet},
                     machine_options()}),
            {"experiment study.toml --checkpoint study.json", "experiment study.toml --dry-run"},
            prepare_as<Experiment>};
}

}  // namespace dicelab::api
