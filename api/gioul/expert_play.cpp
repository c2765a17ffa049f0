#include "api/commands/commands.h"
#include "api/errors.h"
#include "api/gioul/advice_question.h"
#include "sim/gioul/matchup.h"
#include "sim/gioul/notation.h"
#include "strategies/gioul/expert/evaluator.h"

namespace dicelab::api {
namespace {

ExpertPlay ask_expert(const std::string& position, const std::string& roll, const ExpertOptions& options) {
    Request request{"advise",
                    options.game,
                    {},
                    {{"from", position}, {options.is_passed ? "passed" : "roll", roll}, {"rule", options.rules}}};
    if (options.turn != 0) request.options.emplace("turn", options.turn);
    const Context context;
    Call call(context);
    const Arguments arguments(find_command("advise"), request, call, {});
    if (arguments.game().info().family != gioul::kFamily)
        throw InputError("expert plays gioul and gul-bara, not {}", quote(options.game)).about("game");
    const AdviceQuestion question = read_advice_question(arguments);
    const Lineup lineup{options.game,
                        {options.settings.empty() ? "expert" : "expert:" + options.settings, "random"},
                        options.rules,
                        position,
                        question.rules.first_turn()};
    const auto matchup =
        std::static_pointer_cast<const gioul::Matchup>(arguments.game().prepare(lineup, arguments.resources()).matchup);

    gioul::Play play = question.play_of(question.plays[0]);
    gioul::Coin coin({options.seed, play.mine().key() * 31 + play.theirs().key()});
    if (!play.over()) matchup->seats()[0]->play(play, coin);
    const gioul::Chances chances = gioul::Evaluator(question.network->weights, Isa::best()).chances(play, 0);
    return {to_text(play.steps()), to_text(gioul::Position{play.mine(), play.theirs()}), to_text(play.numbers()),
            static_cast<double>(chances.win) / gioul::Chances::kCertain};
}

}  // namespace

ExpertPlay expert_play(const std::string& position, const std::string& roll, const ExpertOptions& options) {
    try {
        return ask_expert(position, roll, options);
    } catch (...) {
        rethrow_as_error();
    }
}

}  // namespace dicelab::api
