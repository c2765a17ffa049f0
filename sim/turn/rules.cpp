#include "sim/turn/rules.h"

#include <algorithm>

#include "base/errors.h"

namespace dicelab::turn {

const std::vector<RuleSpec>& common_rule_specs() {
    static const std::vector<RuleSpec> specs{
        {"target", "100", "the score that ends a race", {}, 1, kLargestAmount},
        {"ending",
         "at-once",
         "reaching the target wins; or the round is played out; or all others have one more turn; or a move finishes "
         "the game",
         {"at-once", "round", "last-turn", "finish"}},
        {"rounds", "0", "above 0, the game is this many rounds, and has no target", {}, 0, kMostRounds},
        {"winner", "highest", "which score wins; lowest needs rounds or ending=finish", {"highest", "lowest"}},
        {"ties",
         "play-on",
         "tied leaders play further rounds; or share the win; or the earlier one wins",
         {"play-on", "share", "earlier"}},
        {"overshoot", "allowed", "with bust, no choice may pass the target", {"allowed", "bust"}},
        {"least-bank", "0", "the least that a stop may bank", {}, 0, kLargestAmount},
        {"first-bank", "0", "the same for a player whose score is 0", {}, 0, kLargestAmount}};
    return specs;
}

bool is_common_rule(std::string_view name) {
    return std::ranges::any_of(common_rule_specs(), [&](const RuleSpec& spec) { return spec.name == name; });
}

Rules::Rules(std::string its_game, RuleValues its_values, std::shared_ptr<const Graph> its_graph,
             std::shared_ptr<const Lasting> its_lasting)
    : game(std::move(its_game)),
      values(std::move(its_values)),
      graph(std::move(its_graph)),
      lasting(std::move(its_lasting)),
      target(values["target"]),
      rounds(values["rounds"]),
      ending(static_cast<Ending>(values["ending"])),
      ties(static_cast<Ties>(values["ties"])),
      lowest_wins(values["winner"] != 0),
      overshoot_busts(values["overshoot"] != 0 && has_target()),
      least_bank(values["least-bank"]),
      first_bank(std::max(least_bank, values["first-bank"])) {
    if (ending == Ending::finish) {
        if (!lasting) throw InputError("ending=finish needs a game file with moves, one of which returns finish{{}}");
        target = kHighestScore + 1;
        if (ties == Ties::play_on) ties = Ties::share;
    }
    if (lowest_wins && has_target())
        throw InputError("winner=lowest needs a number of rounds, such as --rule rounds=5");
}

std::span<const Choice> Limits::allowed(const Offer& offer, int points, Offer& scratch) const {
    const auto is_allowed = [&](const Choice& choice) {
        if (choice.kind == Choice::Kind::bust) return true;
        return points + choice.gain <= most_points && (choice.goes_on() || points + choice.gain >= least_bank);
    };
    const Choice* winning = nullptr;
    bool allows_all = true;
    for (const Choice& choice : offer) {
        if (!is_allowed(choice)) {
            allows_all = false;
        } else if (choice.stops() && points + choice.gain >= winning_points &&
                   (winning == nullptr || choice.gain > winning->gain)) {
            winning = &choice;
        }
    }
    if (winning != nullptr) return {winning, 1};
    if (allows_all) return offer;
    scratch.clear();
    std::copy_if(offer.begin(), offer.end(), std::back_inserter(scratch), is_allowed);
    return scratch;
}

}  // namespace dicelab::turn
