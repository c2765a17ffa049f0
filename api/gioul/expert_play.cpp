#include "api/commands/commands.h"
#include "api/errors.h"
#include "api/gioul/family.h"
#include "api/options.h"
#include "sim/gioul/matchup.h"
#include "sim/gioul/notation.h"
#include "sim/gioul/state.h"
#include "strategies/gioul/expert/estimator.h"
#include "strategies/gioul/expert/kinds.h"

namespace dicelab::api {
namespace {

ExpertPlay ask_expert(const std::string& position, const std::string& roll, const ExpertOptions& options) {
    Request request{"advise",
                    options.game,
                    {},
                    {{"from", position}, {options.is_passed ? "passed" : "roll", roll}, {"rule", options.rules}}};
    if (options.turn != 0) request.options.emplace("turn", options.turn);
    if (options.match_to != 0) request.options.emplace("match-to", options.match_to);
    if (options.match_score != std::array{0, 0})
        request.options.emplace("match-score", fmt::format("{}-{}", options.match_score[0], options.match_score[1]));
    const Context context;
    Call call(context);
    const Arguments arguments(find_command("advise"), request, call, {});
    if (arguments.game().info().family != gioul::kFamily)
        throw InputError("expert plays gioul and gul-bara, not {}", quote(options.game)).about("game");
    const auto question = read_gioul_question(arguments);
    const auto& state = dynamic_cast<const gioul::State&>(*question->decisions[0]);
    const auto [network, settings] = reading("strategies", [&] {
        return gioul::read_learned_player(options.network.empty() ? std::nullopt : std::optional(options.network),
                                          options.settings.empty() ? std::nullopt : std::optional(options.settings),
                                          "expert:" + options.settings, read_rules(arguments), arguments.resources());
    });
    const gioul::Position board = state.board();
    gioul::Coin coin({options.seed, board[0].key() * 31 + board[1].key()}, state.occasion());
    gioul::Play play = state.play();
    make_expert(network, state.rules(), settings)->play(play, coin);
    const gioul::Chances chances =
        gioul::Estimator(network->weights, Isa::best(), network->is_of_expert).chances(play, 0);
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
