#include "sim/turn/open_turn.h"

#include "base/text.h"

namespace dicelab::turn {

Offer OpenTurn::choices(std::size_t roll) const {
    Offer scratch;
    const auto allowed = limits_.allowed(graph_->offers[graph_->offer_after(node_, roll)], points_, scratch);
    return {allowed.begin(), allowed.end()};
}

Choice OpenTurn::find_choice(std::size_t roll, std::string_view typed) const {
    // Spaces and hyphens are alike, so that `keep 1 5` is `keep 1-5`.
    const auto plain = [](std::string_view name) {
        return join(strings_of(words(canonical_name(name), " \t-,")), " ");
    };
    const Offer allowed = choices(roll);
    std::vector<std::string> names;
    Offer begun;
    for (const Choice& choice : allowed) {
        names.push_back(name_of(roll, choice));
        if (names.back() == typed) return choice;
    }
    for (std::size_t i = 0; i < allowed.size(); ++i) {
        if (plain(names[i]) == plain(typed)) return allowed[i];
        if (plain(names[i]).starts_with(plain(typed))) begun.push_back(allowed[i]);
    }
    if (begun.size() == 1) return begun[0];
    const std::string after = pool().shown(roll).empty() ? "here" : "after " + printable(pool().text(roll));
    if (allowed.empty()) throw InputError("{} is no choice {}, which is a bust", quote(typed), after);
    throw InputError("{} {}; the rules allow: {}",
                     trim(typed).empty() ? "a choice is missing"
                                         : quote(typed) + (begun.empty() ? " is no choice" : " fits several choices"),
                     after, printable(join(names, "; ")));
}

void OpenTurn::take(std::size_t roll, const std::optional<Choice>& choice) {
    steps_.push_back({node_, roll, choice});
    if (!choice || !choice->goes_on()) return;
    node_ = choice->next;
    points_ += choice->gain;
    if (points_ > kHighestScore) throw_score_past_limit();
}

}  // namespace dicelab::turn
