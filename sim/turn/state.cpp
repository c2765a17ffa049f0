#include "sim/turn/state.h"

#include <fmt/format.h>

#include <algorithm>

namespace dicelab::turn {

State::State(const Rules& rules, const Standing& start, int most_points, Sheets sheets)
    : rules_(&rules),
      first_turn_(start.clock + 1),
      most_points_(most_points),
      standing_(start),
      sheets_(std::move(sheets)),
      turn_(rules, start.score()) {
    if (!sheets_.is_empty()) open_turn();
}

std::size_t State::move_count() const {
    if (standing_.is_over) return 0;
    return turn_.awaits_choice() ? std::max<std::size_t>(1, turn_.choices().size()) : turn_.pool().rolls();
}

void State::apply(std::size_t place) {
    if (!sheets_.is_empty()) return turn_.awaits_choice() ? void(choose_on_sheets(place)) : roll_on_sheets(place);
    if (!turn_.awaits_choice()) return turn_.roll(place);
    if (const std::optional<TurnResult> result = turn_.take(place)) finish_turn(*result);
}

std::size_t State::next_move(const Strategy& strategy, const GameKey& key) const {
    const bool is_seed = turn_.awaits_choice() && sheets_.is_empty();
    TurnStream words(key, is_seed ? Purpose::decision_seed : Purpose::refinement, turns_played());
    if (!sheets_.is_empty()) return move_on_sheets(strategy, words);
    return is_seed ? turn_.ask(strategy, *rules_, standing_, words, turn_.decisions())
                   : turn_.pool().draw(words.word(turn_.rolls()));
}

void State::finish_turn(TurnResult result) {
    count_turn(*rules_, standing_, outcome_);
    end_turn(*rules_, standing_, result);
    if (standing_.is_over) record_ending(standing_, outcome_);
    turn_.begin_anew(*rules_, standing_.score());
}

std::string State::key() const {
    std::string key;
    for (int seat = 0; seat < standing_.players; ++seat) add_to_key(key, standing_.scores[seat]);
    for (const int small : {standing_.seat, standing_.to_follow, int{standing_.is_last_turn}, static_cast<int>(next())})
        add_to_key(key, small, 1);
    add_to_key(key, standing_.contenders, 2);
    add_to_key(
        key, rules_->is_race() ? (rules_->ends_at_once() ? 0 : standing_.clock % standing_.players) : standing_.clock);
    add_to_key(key, turn_.points());
    if (!sheets_.is_empty()) return key + key_of_sheets();
    add_to_key(key, turn_.node());
    if (const auto roll = turn_.current_roll(); roll && turn_.awaits_choice())
        add_to_key(key, rules_->graph->offer_after(turn_.node(), *roll));
    return key;
}

std::size_t State::most_choices() const {
    if (!sheets_.is_empty()) return bounds_of(*rules_, players()).choices;
    std::size_t most = 1;
    for (const Offer& offer : rules_->graph->offers) most = std::max(most, offer.size());
    return most;
}

std::vector<Observed> State::observed() const {
    if (!sheets_.is_empty()) return observed_on_sheets();
    const Graph& graph = *rules_->graph;
    const auto highest = static_cast<float>(most_points_);
    std::vector<Observed> all{{"score", 0, highest}};
    for (int place = 1; place < players(); ++place)
        all.push_back({players() == 2 ? "opponent" : fmt::format("opponent_{}", place), 0, highest});
    if (rules_->shows_only_points(players())) {
        all.push_back({"points", 0, highest});
        return all;
    }
    all.insert(all.end(), {{"points", 0, static_cast<float>(graph.most_points.value_or(kHighestScore))},
                           {"round_number", 1, kMostTurns + kMostRounds},
                           {"place_in_round", 0, static_cast<float>(standing_.players)},
                           {"last_turn", 0, 1}});
    const auto add_memory = [&](const std::string& prefix) {
        for (std::size_t i = 0; i < graph.memory_names.size(); ++i) {
            const auto [least, most] = std::minmax_element(graph.nodes.begin(), graph.nodes.end(),
                                                           [&](auto& a, auto& b) { return a.memory[i] < b.memory[i]; });
            all.push_back({prefix + graph.memory_names[i], static_cast<float>(std::min(0, least->memory[i])),
                           static_cast<float>(std::max(1, most->memory[i]))});
        }
    };
    add_memory("turn.");
    for (std::size_t choice = 0; choice < most_choices(); ++choice) {
        const std::string prefix = fmt::format("choice_{}.", choice);
        all.insert(all.end(), {{prefix + "stops", 0, 1},
                               {prefix + "goes_on", 0, 1},
                               {prefix + "gain", 0, static_cast<float>(std::max(1, graph.most_gain))},
                               {prefix + "penalty", 0, highest}});
        add_memory(prefix + "turn.");
    }
    return all;
}

void State::observe(int viewer, std::span<float> numbers) const {
    if (!sheets_.is_empty()) return observe_sheets(viewer, numbers);
    const Graph& graph = *rules_->graph;
    auto next = numbers.begin();
    const auto add = [&](std::span<const int> some) {
        next = std::transform(some.begin(), some.end(), next, [](int number) { return static_cast<float>(number); });
    };
    const std::span<const int> scores = std::span(standing_.scores).first(standing_.players);
    add(scores.subspan(viewer));
    add(scores.first(viewer));
    const std::span<const Choice> choices = turn_.awaits_choice() ? turn_.choices() : std::span<const Choice>();
    if (rules_->shows_only_points(players()))
        return add(std::array{turn_.points() + (choices.empty() ? 0 : choices[0].gain)});
    add(std::array{turn_.points(), standing_.round_number(), standing_.clock % standing_.players,
                   standing_.is_last_turn ? 1 : 0});
    add(graph.nodes[turn_.node()].memory);
    for (const Choice& choice : choices) {
        add(std::array{choice.stops() ? 1 : 0, choice.goes_on() ? 1 : 0, choice.gain,
                       std::min(choice.penalty, standing_.score())});
        add(graph.nodes[choice.goes_on() ? choice.next : turn_.node()].memory);
    }
    std::fill(next, numbers.end(), 0);
}

}  // namespace dicelab::turn
