#include "api/gioul/family.h"

#include "api/options.h"
#include "sim/gioul/matchup.h"

namespace dicelab::api {
namespace {

class GioulFamily final : public Family {
  public:
    using Family::Family;

    std::unique_ptr<Question> read_question(const Arguments& arguments) const override {
        return read_gioul_question(arguments);
    }

    std::unique_ptr<Training> read_training(const Arguments& arguments) const override {
        return read_gioul_training(arguments);
    }

    std::unique_ptr<SearchSpace> weight_space(const Entrant& entrant, const Arguments& arguments) const override {
        if (!canonical_name(entrant.text).starts_with("linear")) return nullptr;
        const auto save = arguments.text("save");
        if (!save) throw InputError("tuning a linear: file needs --save FILE for the new weights").about("save");
        return dicelab::weight_space(entrant.required_arguments("linear:weights.csv"),
                                     entrant.label == entrant.text ? "linear:" + *save : entrant.label,
                                     arguments.resources());
    }
};

}  // namespace

const Family& gioul_family() {
    static const GioulFamily family(
        {.name = gioul::kFamily,
         .usual_opponent = "expert",
         .games_of_report = 20'000,
         .games_of_review = 1000,
         .additions = {{"advise", {gioul_question_options(), nullptr, "--roll or --passed"}},
                       {"moves", gioul_moves()},
                       {"play", {match_options()}},
                       {"review", {match_options()}},
                       {"solve", gioul_bearing_off()},
                       {"train", {gioul_training_options()}}}});
    return family;
}

}  // namespace dicelab::api
