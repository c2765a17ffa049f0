// This is the part of a turn game's state that only a game with a sheet or a board has.
#include "base/text.h"
#include "sim/turn/state.h"

namespace dicelab::turn {
namespace {

/// A game with moves is played a roll at a time, so it is given up sooner than another.
constexpr std::uint32_t kMostTurnsWithMoves = 100'000;
constexpr std::uint32_t kMostRollsWithMoves = 100'000;

/// An observation shows no more than this many changes of one choice.
constexpr std::size_t kMostChangesObserved = 8;

}  // namespace

State first_state_of(const Rules& rules, int players) {
    const Layout& layout = rules.lasting->layout;
    const Standing start = standing_at(rules, std::vector<int>(players, layout.sheet.first_values[Layout::kScore]), 1);
    return {rules, start, kHighestScore, {layout, layout.first_numbers(players), start}};
}

void play_at_random(const State& start, std::uint32_t moves, const std::function<void(const State&)>& look) {
    Stream words({}, Purpose::coin);
    State state = start;
    for (std::uint32_t move = 0; move < moves; ++move) {
        if (state.next() == State::Next::nothing) state = start;
        look(state);
        const Turn& turn = state.current_turn();
        state.apply(turn.awaits_choice() ? std::uint64_t{words.word(move)} * state.move_count() >> 32
                                         : turn.pool().draw(words.word(move)));
    }
}

Lasting::Bounds bounds_of(const Rules& rules, int players) {
    return rules.lasting->bounds(players, [&] {
        Lasting::Bounds bounds;
        play_at_random(first_state_of(rules, players), 40'000, [&](const State& state) {
            const Turn& turn = state.current_turn();
            if (!turn.awaits_choice()) {
                for (const Branch& branch : rules.graph->nodes[turn.node()].branches)
                    bounds.choices = std::max(bounds.choices, rules.graph->offers[branch.offer].size());
                return;
            }
            for (std::size_t place = 0; place < turn.choices().size(); ++place)
                bounds.changes =
                    std::clamp(state.sheets().changes_of(place).size(), bounds.changes, kMostChangesObserved);
        });
        return bounds;
    });
}

void State::rethrow_with_position(const InputError& error, std::optional<std::size_t> roll) const {
    const std::string dice = roll ? turn_.pool().text(*roll) : "";
    throw InputError("{}\n  That was {}in turn {}, at the position {}", error.what(),
                     dice.empty() ? "" : fmt::format("after the roll {}, ", printable(dice)), standing_.clock + 1,
                     sheets_.text())
        .about("game");
}

void State::refuse_endless() const {
    const bool is_turn = turn_.rolls() >= kMostRollsWithMoves;
    const Graph& graph = *rules_->graph;
    const std::string memory = memory_text(graph.memory_names, graph.nodes[turn_.node()].memory);
    throw InputError(
        "{} of {} does not end with these strategies: after {} {} it still goes round through the position {}{}",
        is_turn ? "a turn" : "a game", printable(rules_->game),
        with_commas(is_turn ? kMostRollsWithMoves : kMostTurnsWithMoves), is_turn ? "rolls" : "turns", sheets_.text(),
        is_turn && !memory.empty() ? ", with " + memory : "")
        .about("game");
}

void State::open_turn() {
    try {
        turn_.begin_anew(*rules_, standing_.score(), standing_.is_over ? Graph::kOpening : sheets_.opening(referee()));
    } catch (const InputError& error) {
        rethrow_with_position(error, std::nullopt);
    }
}

/// A roll and the seed of its decision are neighbours in one stream, so a short turn needs one call of it.
std::size_t State::move_on_sheets(const Strategy& strategy, TurnStream& words) const {
    return turn_.awaits_choice() ? turn_.ask(strategy, *rules_, standing_, words, 2 * turn_.rolls() + 1, &sheets_)
                                 : turn_.pool().draw(words.word(2 * turn_.rolls()));
}

MoveCount State::play_turn(const Strategy& strategy, const GameKey& key) {
    TurnStream words(key, Purpose::refinement, turns_played());
    MoveCount moves;
    do {
        roll_on_sheets(move_on_sheets(strategy, words));
        moves += {1, turn_.choices().size() > 1 ? 1 : 0};
    } while (!choose_on_sheets(move_on_sheets(strategy, words)));
    return moves;
}

void State::roll_on_sheets(std::size_t roll) {
    try {
        turn_.roll(roll, *rules_, referee(), sheets_);
    } catch (const InputError& error) {
        rethrow_with_position(error, roll);
    }
}

bool State::choose_on_sheets(std::size_t place) {
    int finish = Choice::kNoFinish;
    if (!is_stuck()) {
        finish = turn_.choices()[place].finish;
        sheets_.change(sheets_.changes_of(place), standing_);
    }
    const std::optional<TurnResult> result = turn_.take(place);
    if (turn_.rolls() == kMostRollsWithMoves || outcome_.turns == kMostTurnsWithMoves) refuse_endless();
    if (!result) return false;
    count_turn(*rules_, standing_, outcome_);
    sheets_.end_turn(*rules_, standing_, *result, finish);
    if (standing_.is_over) record_ending(standing_, outcome_);
    open_turn();
    return true;
}

/// The number of a node rests on the order in which nodes were found, so the key has what the node holds.
std::string State::key_of_sheets() const {
    std::string key;
    for (const int number : sheets_.numbers()) add_to_key(key, number, 3);
    const Node& node = rules_->graph->nodes[turn_.node()];
    for (const int number : node.memory) add_to_key(key, number);
    if (turn_.awaits_choice()) return key + roll_text();
    for (const Face& face : node.kept) key += to_text(face) + ' ';
    return key;
}

std::vector<Observed> State::observed_on_sheets() const {
    const Layout& layout = sheets_.layout();
    const Lasting::Bounds bounds = bounds_of(*rules_, players());
    const auto any = [](std::string name, float most) { return Observed{std::move(name), -most, most}; };
    std::vector<Observed> all;
    for (int slot = 0; slot < layout.size(players()); ++slot) {
        const std::string name = layout.name_of(slot, players());
        all.push_back(any(name, name.ends_with(".score") || name == "board.round" ? kHighestScore : kLargestLasting));
    }
    all.insert(all.end(), {{"points", 0, kHighestScore}, {"last_turn", 0, 1}});
    const auto add_memory = [&](const std::string& prefix) {
        for (const std::string& name : rules_->graph->memory_names)
            all.push_back(any(prefix + name, kLargestRemembered));
    };
    add_memory("turn.");
    for (std::size_t choice = 0; choice < bounds.choices; ++choice) {
        const std::string prefix = fmt::format("choice_{}.", choice);
        all.insert(all.end(), {{prefix + "stops", 0, 1},
                               {prefix + "goes_on", 0, 1},
                               {prefix + "gain", 0, kLargestAmount},
                               {prefix + "penalty", 0, kHighestScore},
                               any(prefix + "kept_sum", kLargestRemembered),
                               {prefix + "kept", 0, kMostDice}});
        add_memory(prefix + "turn.");
        for (std::size_t change = 0; change < bounds.changes; ++change) {
            all.push_back(
                {fmt::format("{}change_{}.number", prefix, change), 0, static_cast<float>(layout.size(players()))});
            all.push_back(any(fmt::format("{}change_{}.value", prefix, change), kHighestScore));
        }
    }
    return all;
}

void State::observe_sheets(int viewer, std::span<float> numbers) const {
    const Graph& graph = *rules_->graph;
    const Lasting::Bounds bounds = bounds_of(*rules_, players());
    auto next = numbers.begin();
    const auto add = [&](std::span<const int> some) {
        next = std::transform(some.begin(), some.end(), next, [](int number) { return static_cast<float>(number); });
    };
    add(sheets_.seen_from((viewer + players() - seat()) % players()));
    add(std::array{turn_.points(), standing_.is_last_turn ? 1 : 0});
    add(graph.nodes[turn_.node()].memory);
    for (std::size_t place = 0; turn_.awaits_choice() && place < std::min(bounds.choices, turn_.choices().size());
         ++place) {
        const Choice& choice = turn_.choices()[place];
        const Node& later = graph.nodes[choice.goes_on() ? choice.next : turn_.node()];
        const std::span<const Face> kept = choice.goes_on() ? later.kept : std::span<const Face>();
        int sum = 0;
        for (const Face& face : kept) sum += std::holds_alternative<int>(face) ? std::get<int>(face) : 0;
        add(std::array{choice.stops() ? 1 : 0, choice.goes_on() ? 1 : 0, choice.gain,
                       std::min(choice.penalty, standing_.score()), sum, static_cast<int>(kept.size())});
        add(later.memory);
        const std::span<const SlotValue> changes = sheets_.changes_of(place);
        for (std::size_t change = 0; change < bounds.changes; ++change)
            add(change < changes.size() ? std::array{changes[change].slot + 1, changes[change].value}
                                        : std::array{0, 0});
    }
    std::fill(next, numbers.end(), 0);
}

std::string State::picture(int viewer) const {
    if (sheets_.is_empty()) return {};
    const std::vector<int> seen = sheets_.seen_from((viewer + players() - seat()) % players());
    if (!sheets_.layout().has_picture) return sheets_.layout().write(seen, players()) + "\n";
    try {
        return referee().picture(seen);
    } catch (const InputError& error) {
        rethrow_with_position(error, std::nullopt);
    }
}

}  // namespace dicelab::turn
