#include <deque>
#include "analysis/gioul/passed_numbers.h"
#include "api/advise/settings.h"
#include "api/gioul/advice_text.h"
#include "api/gioul/family.h"
#include "api/gioul/position.h"
#include "api/options.h"
#include "sim/gioul/notation.h"
#include "sim/gioul/written_play.h"
#include "strategies/gioul/variant.h"

namespace dicelab::api {
namespace {

const auto kGoal = named_option<Goal>(
    {"goal", "GOAL", "rank by wins, points or match (default: match with --match-to, or else wins)"}, kGoalNames);

Goal read_goal(const Arguments& arguments) {
    const Goal goal = arguments.given(kGoal).value_or(arguments.has("match-to") ? Goal::match : Goal::wins);
    if (goal == Goal::match && !arguments.has("match-to"))
        throw InputError("--goal match needs --match-to N, the points that win the match").about("goal");
    return goal;
}

std::vector<Moves> read_given_plays(const Arguments& arguments, const gioul::State& state) {
    if (arguments.has("play") && arguments.list("roll").size() > 1) throw InputError("--play needs a single --roll");
    if (arguments.list("play").size() > kMostCandidates)
        throw InputError("--play can be given {} times at most", kMostCandidates);
    std::vector<Moves> given;
    for (const std::string& text : arguments.list("play")) {
        try {
            given.push_back(state.moves_to(whole_play_as_written(state.play(), text).steps()));
        } catch (const InputError& error) {
            throw InputError("--play {} is not legal: {}", quote(text), error.what());
        }
    }
    return given;
}

class GioulQuestion final : public Question {
  public:
    explicit GioulQuestion(const Arguments& arguments) : arguments_(arguments), values_(read_rules(arguments)) {
        const gioul::Rules rules = reading("rule", [&] { return gioul::make_rules(values_); });
        const gioul::Position position = read_board(arguments, rules);
        const int turn = read_turn_at(arguments, rules, position);
        arguments.exclude("roll", "passed", "passed numbers are played before the next roll");
        // Passed numbers belong to the turn before that of the next roll.
        const auto own = std::make_shared<gioul::Variant>(
            values_, position,
            gioul::Occasion{arguments.has("passed") ? std::max(1, turn - 1) : turn, read_match(arguments)});
        variant = own;
        if (arguments.has("passed")) {
            states_.push_back(own->first_state(1));
            states_.back().pass(
                arguments.read("passed", [&](auto& text) { return parse_passed_numbers(text, rules); }));
            rolls_.emplace_back();
        }
        for (const std::string& text : arguments.list("roll")) {
            const gioul::Roll roll = reading("roll", [&] { return gioul::parse_roll(text); });
            states_.emplace_back(own->first_state(0)).apply(place_of(roll));
            rolls_.push_back(to_text(roll));
        }
        if (states_.empty())
            throw InputError("advise needs the numbers to play: --roll 3-3, or --passed '5 6 6 6 6'").about("roll");
        for (const gioul::State& state : states_) decisions.push_back(state.copy());
        settings = read_advice_settings(arguments);
        settings.goal = read_goal(arguments);
        settings.given = reading("play", [&] { return read_given_plays(arguments, states_[0]); });
    }

    void write(std::size_t decision, const Advice& advice, const RowSink& rows) const override {
        const gioul::State& state = states_[decision];
        int rank = 0;
        for (const AdvisedPlay& advised : advice.plays) {
            const gioul::Play ending = state.play_after(advised.play);
            Row row;
            row.count("rank", ++rank)
                .flag("best", advised.among_best)
                .add("steps", to_text(ending.steps()))
                .add("position", to_text(gioul::Position{ending.mine(), ending.theirs()}))
                .add("unused", to_text(ending.numbers()))
                .add(value_cells(advised, advice.is_exact))
                .add("game", arguments_.game().info().name)
                .add("rules", values_.text())
                .add("from", state.position());
            if (const auto turn = read_turn(arguments_)) row.count("turn", *turn);
            if (arguments_.has("play")) row.flag("given", advised.is_given);
            row.add("roll", rolls_[decision])
                .add("passed", ending.passed() ? to_text(state.numbers_of_play()) : "")
                .add("goal", kGoalNames[static_cast<std::size_t>(settings.goal)])
                .seed(settings.seed)
                .setting("confidence", settings.confidence);
            if (const MatchScore match = state.match(); match.to > 0) {
                row.count("match_to", match.to)
                    .label("match_score", fmt::format("{}-{}", match.points[0], match.points[1]));
                if (settings.goal == Goal::match) add_value(row, "match_win_rate", advised.worth, advised);
            }
            rows.write(row);
        }
    }

    std::string describe(std::size_t decision, const Advice& advice) const override {
        return describe_advice(states_[decision], advice, settings);
    }

  private:
    static void add_value(Row& row, const char* column, const std::optional<Estimate>& estimate,
                          const AdvisedPlay& advised) {
        if (estimate && advised.games == 0) {
            row.exact(column, estimate->value);
        } else {
            row.estimate(column, estimate);
        }
    }

    Row value_cells(const AdvisedPlay& advised, bool is_exact) const {
        Row row;
        row.count("games", advised.games);
        for (const auto& [column, estimate] : {std::pair{"win_rate", std::optional(advised.win_rate)},
                                               {"mean_points", advised.mean_points},
                                               {"net_points", advised.net_points},
                                               {"loss", advised.loss}})
            add_value(row, column, estimate, advised);
        return row.real("network_win_rate", is_exact ? std::nullopt : std::optional(advised.first_guess.win))
            .add("stopped_by", is_exact                         ? "exact"
                               : advised.dropped                ? "dropped"
                               : advised.games < settings.games ? "precision"
                                                                : "games");
    }

    Arguments arguments_;
    RuleValues values_;
    std::deque<gioul::State> states_;
    std::vector<std::string> rolls_;  // These are in the order in which the dice were typed.
};

}  // namespace

Options gioul_question_options() {
    Options options{{"passed", "NUMBERS", "or the numbers that the opponent passed, such as '5 6 6 6 6'"},
                    kGoal,
                    repeatable("play", "STEPS", "judge this play too, such as '24/18/13'; repeatable")};
    for (Option& option : options) option.help = "Gioul: " + option.help;
    return combine({options, match_options()});
}

std::unique_ptr<Question> read_gioul_question(const Arguments& arguments) {
    return std::make_unique<GioulQuestion>(arguments);
}

}  // namespace dicelab::api
