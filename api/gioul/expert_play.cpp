#include "api/commands/commands.h"
#include "api/errors.h"
#include "api/gioul/family.h"
#include "api/options.h"
#include "sim/gioul/matchup.h"
#include "sim/gioul/notation.h"
#include "sim/gioul/state.h"
#include "strategies/gioul/expert/estimator.h"
#include "strategies/gioul/expert/network_file.h"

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
    const auto question = read_gioul_question(arguments);
    const auto& state = dynamic_cast<const gioul::State&>(*question->decisions[0]);
    const std::string expert = options.settings.empty() ? "expert" : "expert:" + options.settings;
    const Prepared table =
        arguments.game().prepare({options.game, {expert, "random"}, options.rules}, arguments.resources());
    const gioul::Position board = state.board();
    const gioul::Play play =
        state.play_after(table.matchup->next_moves(state, {options.seed, board[0].key() * 31 + board[1].key()}));
    const auto network = gioul::built_in_network(state.rules().direction);
    const gioul::Chances chances = gioul::Estimator(network->weights, Isa::best()).chances(play, 0);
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
