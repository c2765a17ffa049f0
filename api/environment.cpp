#include "api/environment.h"

#include "api/options.h"
#include "base/interrupt.h"
#include "sim/runner.h"

namespace dicelab::api {
namespace {

const Command& environment_command() {
    static const Command command{"Env", Command::Operands::game_and_strategies,     "",
                                 "",    combine({lineup_options(), bot_options()}), {}};
    return command;
}

}  // namespace

Environment::Environment(const Request& request, Context context, std::size_t games)
    : context_(std::move(context)), call_(context_) {
    Arguments arguments(environment_command(), request, call_, context_.folder);
    if (arguments.strategies.empty())
        throw InputError("an environment needs an opponent, since its reward is for winning").about("strategies");
    arguments.strategies.insert(arguments.strategies.begin(), "learner=random");
    schedule_ = {.first = arguments.has("first") || arguments.has("from") ? read_first(arguments) : First::rolled,
                 .paired = false};
    with_threads(available_threads(),
                 [&] { prepared_ = arguments.game().prepare(read_lineup(arguments), arguments.resources()); });
    arguments.pass_on_warnings();
    const std::unique_ptr<State> state = prepared_.matchup->begin_game(0);
    observed_ = state->observed();
    actions_ = std::max<std::size_t>(1, state->most_choices());
    games_.resize(games);
}

void Environment::play_until_asked(Running& game) {
    State& state = *game.state;
    game.choices = 0;
    throw_if_interrupted();
    for (std::uint32_t moves = 0;; ++moves) {
        const State::Next next = state.next();
        if (next == State::Next::nothing) return;
        if (next == State::Next::choice && state.seat() == 0) break;
        if (moves == kMostTurns) throw_endless_game();
        state.apply(state.any_played_move(game.key));
    }
    game.choices = state.choices();
}

void Environment::begin(Running& game) {
    constexpr int kMostSkipped = 10'000;
    for (int skipped = 0; skipped < kMostSkipped; ++skipped) {
        const Entry entry = schedule_.entry(begun_++, prepared_.facts.players());
        game = {prepared_.matchup->begin_game(entry.starter), entry.key};
        play_until_asked(game);
        if (game.choices > 0) return;
    }
    game = {};
    throw InputError("the learner had no choice to make in {} games of {}", with_commas(kMostSkipped),
                     printable(prepared_.facts.game));
}

void Environment::show(std::size_t game, const View& view) const {
    games_[game].state->observe(view.observations.subspan(game * observed_.size(), observed_.size()));
    for (std::size_t action = 0; action < actions_; ++action)
        view.masks[game * actions_ + action] = action < games_[game].choices ? 1 : 0;
}

void Environment::reset(std::optional<std::uint64_t> seed, const View& view) {
    if (seed) {
        schedule_.seed = *seed;
        begun_ = 0;
    }
    for (std::size_t i = 0; i < games_.size(); ++i) {
        begin(games_[i]);
        show(i, view);
    }
}

void Environment::step(std::span<const std::int64_t> choices, bool refuses_illegal, bool goes_on, const View& view,
                       const Results& results) {
    for (std::size_t i = 0; i < games_.size(); ++i) {
        if (games_[i].choices == 0) throw InputError("no game is in progress; call reset first");
        const std::size_t allowed = refuses_illegal ? games_[i].choices : actions_;
        if (choices[i] < 0 || std::cmp_greater_equal(choices[i], allowed))
            throw InputError("the action {} is no choice; it must be 0 to {} here", choices[i], games_[i].choices - 1);
    }
    for (std::size_t i = 0; i < games_.size(); ++i) {
        Running& game = games_[i];
        results.illegal[i] = std::cmp_greater_equal(choices[i], std::exchange(game.choices, 0));
        results.rewards[i] = results.illegal[i] ? -1 : 0;
        if (!results.illegal[i]) {
            game.state->apply(choices[i]);
            play_until_asked(game);
        }
        results.ended[i] = game.choices == 0;
        if (results.ended[i] && !results.illegal[i]) {
            const Outcome outcome = game.state->outcome();
            results.rewards[i] = (outcome.tied & 1) != 0 ? 0 : outcome.winner == 0 ? 1 : -1;
        }
        if (results.ended[i] && goes_on) {
            game.state->observe(results.last_observations.subspan(i * observed_.size(), observed_.size()));
            begin(game);
        }
        show(i, view);
    }
}

std::string Environment::text(std::size_t game) const {
    const Running& running = games_.at(game);
    if (!running.state) return "";
    std::string text = running.state->text() + "\n";
    const std::vector<Move> moves = running.state->moves();
    for (std::size_t i = 0; i < running.choices; ++i) text += fmt::format("{}: {}\n", i, moves[i].text);
    return text;
}

}  // namespace dicelab::api
