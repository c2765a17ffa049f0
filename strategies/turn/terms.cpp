#include "strategies/turn/terms.h"

#include <fmt/format.h>

#include "base/text.h"
#include "strategies/expression_syntax.h"

namespace dicelab::turn {

const std::vector<HelpEntry>& common_terms() {
    static const std::vector<HelpEntry> all{
        {"points", "what the turn is worth after the stop, or for maximize after the choice"},
        {"score", "the player's banked points"},
        {"opponent", "the best of the other scores"},
        {"lead", "score - opponent"},
        {"need", "target - score"},
        {"target", "the score that ends a race"},
        {"players", "how many play"},
        {"round_number", "from 1"},
        {"last_turn", "1 in the last round, in one that breaks a tie, and once somebody has reached the target"},
        {"bust_chance", "of a bust before the next decision, after going on"},
        {"gain", "for maximize: that of the choice"},
        {"stops", "for maximize: 1 if the choice is a stop"}};
    return all;
}

std::vector<HelpEntry> terms_of(const Layout& layout) {
    std::vector<HelpEntry> all;
    for (const std::string& feature : layout.features) all.push_back({feature, "a feature of the file"});
    const auto add = [&](const std::string& owner, const Field& field, const std::string& meaning) {
        const std::string name = owner + "." + field.name;
        all.push_back(field.is_row ? HelpEntry{fmt::format("{}[1..{}]", name, field.size),
                                               fmt::format("{}; sum({}) adds it up", meaning, name)}
                                   : HelpEntry{name, meaning});
    };
    for (const Field& field : layout.sheet.fields)
        add("me", field, "on the player's sheet, and as next." + field.name + " on the next player's");
    for (const Field& field : layout.board.fields) add("board", field, "on the board");
    return all;
}

bool is_word_of_expressions(std::string_view name) {
    static const std::vector<std::string> kWords{"me", "next", "board", "sum", "and", "or", "not"};
    return find_name(name, kWords).has_value() || find_name(name, kExpressionFunctions).has_value();
}

bool is_reserved_name(std::string_view name) {
    std::vector<std::string> reserved = names_of(common_terms());
    reserved.insert(reserved.end(), {"name", "penalty"});
    return find_name(name, reserved).has_value();
}

std::string outer_name(const std::string& name, std::span<const std::string> taken) {
    return find_name(name, taken) ? "turn." + name : name;
}

}  // namespace dicelab::turn
