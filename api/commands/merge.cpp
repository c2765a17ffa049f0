#include "analysis/stored_runs/merge.h"
#include "analysis/equilibrium.h"
#include "analysis/stored_runs/answers.h"
#include "analysis/stored_runs/dice_versions.h"
#include "api/commands/commands.h"
#include "api/options.h"
#include "api/simulation/study_files.h"
#include "strategies/registry.h"

namespace dicelab::api {
namespace {

class Merge {
  public:
    explicit Merge(const Arguments& arguments) : arguments_(arguments), outputs_(arguments) {
        std::vector<std::string> parts;
        for (const std::string& part : arguments.inputs) parts.push_back(arguments.locate(part));
        reading("inputs", [&] {
            study_ = merge_parts(parts, {arguments.has("partial"), arguments.text("study")});
            for (const std::string& part : parts) arguments.call().claims.read(part);
        });
        if (!study_.is_finished()) take_games_so_far();
        if (const std::string changes = changes_since(study_.dice_version, study_).description; !changes.empty())
            arguments.call().warn(fmt::format("an earlier release played these games. Since then, {}", changes));
        for (const auto& [option, kept] :
             {std::pair{"convergence", study_.keep.looks}, {"distribution", study_.keep.distribution}}) {
            if (arguments.has(option) && !kept)
                throw InputError("--{0} needs all the parts, each played with --{0}", option).about(option);
        }
        if (arguments.has("ratings") && !study_.plan.is_tournament())
            throw InputError("--ratings needs the parts of a tournament").about("ratings");
        if (arguments.has("equilibrium") && !has_every_table(study_.plan))
            throw InputError("--equilibrium needs the parts of a tournament that was played with it")
                .about("equilibrium");
        if (arguments.has("differences")) reading("differences", [&] { prepare_again(); });
    }

    void run() {
        if (!has_unplayed_matchups_) return deliver(study_, matchups_, arguments_, outputs_);
        // The summary of a sweep or a tournament needs all of its matchups.
        write_tables(study_, arguments_, outputs_);
    }

  private:
    /// Leaves out the matchups that have no game yet.
    void take_games_so_far() {
        const std::size_t matchups = study_.progress.size();
        std::size_t kept = 0;
        Wide games = 0;
        for (std::size_t i = 0; i < matchups; ++i) {
            if (study_.progress[i].tally.sets == 0) continue;
            games += study_.progress[i].tally.games.sum;
            std::swap(study_.plan.matchups[kept], study_.plan.matchups[i]);
            std::swap(study_.facts[kept], study_.facts[i]);
            std::swap(study_.progress[kept++], study_.progress[i]);
        }
        if (kept == 0) throw InputError("no game of this study has been played yet").about("inputs");
        study_.plan.matchups.resize(kept);
        study_.facts.resize(kept);
        study_.progress.resize(kept, {Tally()});
        has_unplayed_matchups_ = kept < matchups;
        for (const std::string option : {"differences", "manifest", "ratings", "equilibrium"}) {
            const bool needs_every_game = option == "differences" || option == "manifest";
            if (arguments_.has(option) && (needs_every_game || has_unplayed_matchups_))
                throw InputError("--{} needs {}", option,
                                 needs_every_game ? "a finished study" : "games of every matchup")
                    .about(option);
        }
        arguments_.call().tell(fmt::format(
            "The study is unfinished. This is the result of its {} games so far{}.\n",
            with_commas(static_cast<std::uint64_t>(games)),
            has_unplayed_matchups_ ? fmt::format(", in {} of its {} matchups", with_commas(kept), with_commas(matchups))
                                   : ""));
    }

    void prepare_again() {
        require_differences(study_.plan);
        Resources& resources = arguments_.resources();
        for (const MatchupPlan& cell : study_.plan.matchups)
            matchups_.push_back(prepare(cell.lineup, resources).matchup);
        if (resources.files.digests() != study_.digests)
            throw InputError(
                "--differences plays some games again, and a file that the parts were played with has changed");
        if (const auto strategy = find_changed_answers(study_.answers, sample_answers(study_.plan, resources)))
            throw InputError("--differences plays some games again, and {} has changed", quote(*strategy));
        study_.traits = resources.traits;
        if (const std::string changes = changes_since(study_.dice_version, study_).description; !changes.empty())
            throw InputError("--differences plays some games again, and they have changed: {}", changes);
    }

    Arguments arguments_;
    Outputs outputs_;
    Study study_;
    bool has_unplayed_matchups_ = false;
    std::vector<std::shared_ptr<const Matchup>> matchups_;
};

}  // namespace

Command merge_command() {
    return {"merge",
            Command::Operands::inputs,
            "PART...",
            "Join the parts that --shard wrote into the result of the whole run.",
            combine({{{"partial", "", "take the games so far, from an unfinished checkpoint or from some of the parts"},
                      {"study", "NAME", "take this study from the checkpoint or manifest of an experiment"}},
                     output_options(),
                     detail_options(),
                     {ratings_option(), equilibrium_option(), differences_option(), kManifest}}),
            {"merge part*.json -o results.csv", "merge --partial duel.json"},
            prepare_as<Merge>};
}

}  // namespace dicelab::api
