#include "api/gioul/family.h"

#include "sim/gioul/matchup.h"

namespace dicelab::api {
namespace {

std::unique_ptr<SearchSpace> linear_weights(const Entrant& entrant, const Arguments& arguments) {
    if (!canonical_name(entrant.text).starts_with("linear")) return nullptr;
    const auto save = arguments.text("save");
    if (!save) throw InputError("tuning a linear: file needs --save FILE for the new weights").about("save");
    return weight_space(entrant.required_arguments("linear:weights.csv"),
                        entrant.label == entrant.text ? "linear:" + *save : entrant.label, arguments.resources());
}

}  // namespace

Family gioul_family() {
    return {gioul::kFamily,
            {{"advise", gioul_advice()},
             {"moves", gioul_moves()},
             {"play", gioul_play()},
             {"report", gioul_report()},
             {"review", gioul_review()},
             {"solve", gioul_solving()},
             {"train", gioul_training()}},
            linear_weights};
}

}  // namespace dicelab::api
