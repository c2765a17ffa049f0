#include "strategies/turn/terms.h"

#include "base/text.h"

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

bool is_reserved_name(std::string_view name) {
    std::vector<std::string> reserved = names_of(common_terms());
    reserved.insert(reserved.end(), {"name", "penalty"});
    return find_name(name, reserved).has_value();
}

std::string outer_name(const std::string& name, std::span<const std::string> taken) {
    return find_name(name, taken) ? "turn." + name : name;
}

}  // namespace dicelab::turn
