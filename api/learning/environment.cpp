#include "api/learning/environment.h"

#include "api/options.h"
#include "base/interrupt.h"
#include "base/parallel.h"

namespace dicelab::api {

Environment::Environment(const Request& request, Call& call, std::size_t lane_count) : lanes(lane_count) {
    static const Command command{"Env", Command::Operands::game_and_strategies,     "",
                                 "",    combine({lineup_options(), {kBotTimeout}}), {}};
    Arguments arguments(command, request, call, {});
    if (arguments.strategies.empty())
        throw InputError("an environment needs an opponent, since its reward is for winning").about("strategies");
    arguments.strategies.insert(arguments.strategies.begin(), "learner=random");
    first_ = arguments.has("first") || arguments.has("from") ? read_first(arguments) : First::rolled;
    with_threads(available_threads(),
                 [&] { table_ = arguments.game().prepare(read_lineup(arguments), arguments.resources()); });
    variant_ = read_variant(arguments, table_.facts.players());
    arguments.pass_on_warnings();
    const std::unique_ptr<State> state = variant_->begin(0);
    observed_ = state->observed();
    actions_ = state->most_choices();
}

void Environment::play_until_asked(Lane& lane) const {
    GameInProgress& game = lane.game.value();
    lane.choices = 0;
    game.play_until_asked(*table_.matchup, lane.key);
    lane.choices = game.state().move_count();
}

void Environment::begin(Lane& lane) {
    constexpr int kMostSkipped = 10'000;
    Deck& deck = lane.own_deck ? *lane.own_deck : common_deck;
    for (int skipped = 0; skipped < kMostSkipped; ++skipped) {
        const Entry entry = Schedule{deck.seed, first_, false}.entry(deck.dealt++, table_.facts.players());
        if (lane.game) {
            lane.game->restart(entry.starter);
        } else {
            lane.game.emplace(variant_, entry.starter);
        }
        lane.key = entry.key;
        play_until_asked(lane);
        if (lane.choices > 0) return;
    }
    lane.game.reset();
    throw InputError("the learner had no choice to make in {} games of {}", with_commas(kMostSkipped),
                     printable(table_.facts.game));
}

void Environment::observe(std::size_t lane, std::span<float> observations) const {
    lanes[lane].game.value().state().observe(0, observations.subspan(lane * observed_.size(), observed_.size()));
}

void Environment::show(std::size_t lane, const View& view) const {
    observe(lane, view.observations);
    for (std::size_t action = 0; action < actions_; ++action)
        view.masks[lane * actions_ + action] = action < lanes[lane].choices ? 1 : 0;
}

void Environment::seed_all(std::uint64_t seed) {
    common_deck = {seed};
    for (Lane& lane : lanes) lane.own_deck.reset();
}

void Environment::reset(std::span<const bool> is_chosen, const View& view) {
    for (std::size_t i = 0; i < lanes.size(); ++i) {
        if (!is_chosen[i] && !lanes[i].game)
            throw InputError("the first reset must be of all games, with no reset_mask");
    }
    for (std::size_t i = 0; i < lanes.size(); ++i) {
        throw_if_interrupted();
        if (is_chosen[i]) begin(lanes[i]);
        show(i, view);
    }
}

void Environment::step(std::span<const std::int64_t> choices, bool refuses_illegal, Autoreset autoreset,
                       const View& view, const Results& results) {
    for (std::size_t i = 0; i < lanes.size(); ++i) {
        const Lane& lane = lanes[i];
        if (lane.choices == 0 && lane.game && autoreset == Autoreset::next_step) continue;
        if (lane.choices == 0) throw InputError("no game is in progress; call reset first");
        if (choices[i] < 0 || std::cmp_greater_equal(choices[i], refuses_illegal ? lane.choices : actions_))
            throw InputError("the action {} is no choice; it must be 0 to {} here", choices[i], lane.choices - 1);
    }
    for (std::size_t i = 0; i < lanes.size(); ++i) {
        throw_if_interrupted();
        Lane& lane = lanes[i];
        const std::size_t offered = std::exchange(lane.choices, 0);
        results.illegal[i] = offered > 0 && std::cmp_greater_equal(choices[i], offered);
        results.rewards[i] = results.illegal[i] ? -1 : 0;
        if (offered == 0) {
            begin(lane);
        } else if (!results.illegal[i]) {
            lane.game.value().apply(static_cast<std::uint32_t>(choices[i]));
            play_until_asked(lane);
        }
        results.ended[i] = lane.choices == 0;
        if (results.ended[i] && !results.illegal[i]) {
            const Outcome outcome = lane.game.value().state().outcome();
            results.rewards[i] = (outcome.tied & 1) != 0 ? 0 : outcome.winner == 0 ? 1 : -1;
        }
        if (results.ended[i] && autoreset == Autoreset::same_step) {
            observe(i, results.last_observations);
            begin(lane);
        }
        show(i, view);
    }
}

}  // namespace dicelab::api
