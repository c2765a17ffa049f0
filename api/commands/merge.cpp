#include "analysis/records/merge.h"
#include "analysis/equilibrium.h"
#include "api/commands/commands.h"
#include "api/options.h"
#include "api/play/study_files.h"
#include "strategies/registry.h"

namespace dicelab::api {
namespace {

class Merge {
  public:
    explicit Merge(const Arguments& arguments) : arguments_(arguments), outputs_(arguments) {
        std::vector<std::string> parts;
        for (const std::string& part : arguments.inputs) parts.push_back(arguments.locate(part));
        reading("inputs", [&] {
            study_ = merge_parts(parts);
            for (const std::string& part : parts) arguments.call().claims.read(part);
        });
        for (const auto& [option, kept] :
             {std::pair{"convergence", study_.keep.looks}, {"distribution", study_.keep.distribution}}) {
            if (arguments.has(option) && !kept)
                throw InputError("--{0} needs parts that were all played with --{0}", option).about(option);
        }
        if (arguments.has("ratings") && !study_.plan.is_tournament())
            throw InputError("--ratings needs the parts of a tournament").about("ratings");
        if (arguments.has("equilibrium") && !has_every_table(study_.plan))
            throw InputError("--equilibrium needs the parts of a tournament that was played with it")
                .about("equilibrium");
        if (arguments.has("differences")) reading("differences", [&] { prepare_again(); });
    }

    void run() { deliver(study_, matchups_, arguments_, outputs_); }

  private:
    void prepare_again() {
        require_differences(study_.plan);
        Resources& resources = arguments_.resources();
        for (const MatchupPlan& cell : study_.plan.matchups)
            matchups_.push_back(prepare(cell.lineup, resources).matchup);
        if (resources.digests() != study_.digests)
            throw InputError(
                "--differences plays some games again, and a file that the parts were played with has changed");
    }

    Arguments arguments_;
    Outputs outputs_;
    Study study_;
    std::vector<std::shared_ptr<const Matchup>> matchups_;
};

}  // namespace

Command merge_command() {
    return {"merge",
            Command::Operands::inputs,
            "PART...",
            "Join the parts that --shard wrote into the result of the whole run.",
            combine({output_options(),
                     detail_options(),
                     {ratings_option(), equilibrium_option(), differences_option(), manifest_option()}}),
            {"merge part*.json -o results.csv"},
            prepare_as<Merge>};
}

}  // namespace dicelab::api
