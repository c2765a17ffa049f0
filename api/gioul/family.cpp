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

    std::vector<std::string> rules_in_words(const GameInfo& /*game*/, const RuleValues& values) const override {
        constexpr std::array kPasses{"Numbers that a player cannot play go to the opponent.",
                                     "What a player cannot play of a double goes to the opponent.",
                                     "What a player cannot play of a ladder that they have begun goes to the opponent.",
                                     "Numbers that a player cannot play are lost."};
        const gioul::Rules rules = gioul::make_rules(values);
        std::vector<std::string> sentences{
            fmt::format("Each player has {} checker{}, and they move {}.", rules.checkers,
                        rules.checkers == 1 ? "" : "s",
                        rules.direction == gioul::Direction::same ? "the same way round" : "in opposite directions"),
            "A single checker blocks a point, and none is ever hit.",
            "The first to bear off all checkers wins 1 point, or 2 if the other has borne off none.",
            rules.ladder ? "A double is a ladder: it is played four times, and then so is each higher number."
                         : "A double is played four times.",
            kPasses.at(static_cast<std::size_t>(rules.pass))};
        if (rules.ladder && rules.ladder_after > 0)
            sentences.push_back(
                fmt::format("There are no ladders in each player's first {} rolls.", rules.ladder_after));
        if (rules.receiver_skips)
            sentences.emplace_back("The opponent skips the passed numbers that they cannot play.");
        if (rules.plays_most)
            sentences.emplace_back("As much of a double must be played as any choice of checkers allows.");
        return sentences;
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
