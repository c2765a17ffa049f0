#include "sim/turn/turn.h"

#include "base/text.h"

namespace dicelab::turn {

void Turn::offer_stop_or_roll() {
    const Offer both{{.kind = Choice::Kind::stop}, {.kind = Choice::Kind::go_on, .next = node_}};
    Offer scratch;
    const std::span<const Choice> allowed = limits_.allowed(both, points_, scratch);
    own_choices_.assign(allowed.begin(), allowed.end());
    are_choices_own_ = awaits_choice_ = true;
    roll_.reset();
}

void Turn::throw_endless_turn() {
    throw RunError("a turn passed {} rolls; with this strategy and these rules it may never end",
                   with_commas(kMostRolls));
}

}  // namespace dicelab::turn
