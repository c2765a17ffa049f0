#include "analysis/records/merge.h"
#include "api/commands/commands.h"
#include "api/options.h"
#include "api/play/study_files.h"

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
    }

    void run() { deliver(study_, arguments_, outputs_); }

  private:
    Arguments arguments_;
    Outputs outputs_;
    Study study_;
};

}  // namespace

Command merge_command() {
    return {"merge",
            Command::Operands::inputs,
            "PART...",
            "Join the parts that --shard wrote into the result of the whole run.",
            combine({output_options(), detail_options(), {ratings_option(), manifest_option()}}),
            {"merge part*.json -o results.csv"},
            prepare_as<Merge>};
}

}  // namespace dicelab::api
