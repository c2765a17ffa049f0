#include "analysis/turn/mistake_kinds.h"

#include <array>

namespace dicelab::turn {

MistakeKinds::Stage MistakeKinds::stage_of(const Standing& standing) const {
    if (standing.is_last_turn && rules_.rounds != 1) return kLastTurn;
    const int lead =
        players_ == 1 ? 0 : (standing.score() - best_opponent(rules_, standing)) * (rules_.lowest_wins ? -1 : 1);
    if (std::abs(lead) >= margin_) return lead < 0 ? kBehind : kAhead;
    return rules_.is_race() && rules_.target - standing.score() <= margin_ ? kNearTarget : kOtherwise;
}

int MistakeKinds::kind_of(const Standing& standing, const Choice& chosen, const Choice& best) const {
    const int act = chosen.goes_on() ? (best.goes_on() ? 2 : 1) : (best.goes_on() ? 0 : 3);
    return act * kStages + stage_of(standing);
}

std::string MistakeKinds::describe(Stage stage) const {
    if (stage == kLastTurn) return rules_.is_race() ? " in a last turn" : " in the last round";
    if (stage == kBehind || stage == kAhead)
        return fmt::format(" when {} by {} or more", stage == kBehind ? "behind" : "ahead", margin_);
    const std::string close = players_ == 1 ? "" : " in a close game";
    if (!rules_.is_race()) return players_ == 1 && rules_.rounds > 1 ? " before the last round" : close;
    return fmt::format(fmt::runtime(stage == kNearTarget ? "{} with {} or less to go" : "{} with more than {} to go"),
                       close, margin_);
}

std::string MistakeKinds::name(int kind) const {
    static constexpr std::array<std::string_view, kActs> kWords{
        "stops too early", "rolls on too long", "goes on with the wrong choice", "ends the turn with the wrong choice"};
    return std::string(kWords[kind / kStages]) + describe(static_cast<Stage>(kind % kStages));
}

}  // namespace dicelab::turn
