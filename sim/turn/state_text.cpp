// This is the part of a turn game's state that people and files read and write.
#include <algorithm>

#include "base/text.h"
#include "sim/turn/state.h"

namespace dicelab::turn {

Move State::move(std::size_t place) const {
    if (!turn_.awaits_choice()) return {turn_.pool().text(place), turn_.pool().chance(place)};
    if (is_stuck()) return {"bust"};
    const Choice& choice = turn_.choices()[place];
    const std::optional<std::size_t> roll = turn_.current_roll();
    if (!roll) return {choice.stops() ? "stop" : "roll"};
    return {rules_->graph->name_among(turn_.node(), *roll, turn_.choices(), place)};
}

std::optional<int> State::turn_of_position() const {
    return rules_->ends_at_once() && sheets_.is_empty() ? std::nullopt : std::optional(standing_.clock + 1);
}

std::string State::roll_text() const {
    const auto roll = turn_.current_roll();
    return roll && turn_.awaits_choice() ? turn_.pool().text(*roll) : "";
}

std::vector<Circumstance> State::circumstances() const {
    const Graph& graph = *rules_->graph;
    return {{"points", turn_.points()}, {"memory", memory_text(graph.memory_names, graph.nodes[turn_.node()].memory)}};
}

DecisionKind State::decision_kind() const {
    const PlainChoices plain(turn_.choices());
    if (plain.stop != nullptr && plain.way_on != nullptr) return {0, "choices between stopping and going on"};
    return {1, "other choices"};
}

std::uint32_t State::find_choice(std::string_view typed) const {
    // Spaces and hyphens are alike, so that `keep 1 5` is `keep 1-5`.
    const auto plain = [](std::string_view name) {
        return join(strings_of(words(canonical_name(name), " \t-,")), " ");
    };
    const std::string after = turn_.has_dice() ? "after " + printable(roll_text()) : "here";
    if (is_stuck()) {
        if (typed.empty() || plain(typed) == "bust") return 0;
        throw InputError("{} is no choice {}, which is a bust", quote(typed), after);
    }
    std::vector<std::string> names;
    for (std::uint32_t place = 0; place < move_count(); ++place) {
        if (names.emplace_back(move(place).text) == typed) return place;
    }
    Moves begun;
    for (std::uint32_t place = 0; place < names.size(); ++place) {
        if (plain(names[place]) == plain(typed)) return place;
        if (plain(names[place]).starts_with(plain(typed))) begun.push_back(place);
    }
    if (begun.size() == 1) return begun[0];
    throw InputError("{} {}; the rules allow: {}",
                     trim(typed).empty() ? "a choice is missing"
                                         : quote(typed) + (begun.empty() ? " is no choice" : " fits several choices"),
                     after, printable(join(names, "; ")));
}

/// The list has no numbers if a choice is named by a number, since a typed number could then mean two things.
bool State::has_numbered_choices() const {
    for (std::size_t place = 0; place < move_count(); ++place) {
        if (to_whole(trim(move(place).text))) return false;
    }
    return true;
}

Moves State::read_play(std::string_view typed) const {
    const auto number = to_whole(trim(typed));
    if (number && *number >= 1 && *number <= move_count() && has_numbered_choices())
        return {static_cast<std::uint32_t>(*number - 1)};
    return {find_choice(trim(typed))};
}

std::string_view State::notation() const {
    return "Answer with the name of a choice, or with its number if the list has numbers.\n";
}

std::string State::name_of_seat(int seat) const { return fmt::format("Player {}", seat + 1); }

std::string State::describe_roll() const {
    const std::string held = turn_.points() > 0 ? fmt::format(" with {} in the turn", turn_.points()) : "";
    return (roll_text().empty() ? "chooses" : "rolls " + printable(roll_text())) + held;
}

std::string State::describe_choices() const {
    std::string text = fmt::format("Scores: {}, yours first.{}\n", to_text_from_mover(standing_),
                                   standing_.is_last_turn ? " This is a last turn." : "");
    const bool is_numbered = has_numbered_choices();
    for (std::size_t place = 0; place < turn_.choices().size(); ++place) {
        const Choice& choice = turn_.choices()[place];
        const int points = turn_.points() + choice.gain;
        const std::string effect = choice.stops()     ? fmt::format(" (banks {})", points)
                                   : choice.goes_on() ? fmt::format(" (goes on with {})", points)
                                                      : " (banks nothing)";
        // In a game with moves, many choices have nothing to do with points.
        const bool tells_effect = sheets_.is_empty() || points > 0;
        text += fmt::format("  {} {}{}\n", is_numbered ? fmt::format("{}.", place + 1) : "-",
                            printable(move(place).text), tells_effect ? effect : "");
    }
    return text;
}

}  // namespace dicelab::turn
