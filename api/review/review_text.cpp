#include "api/review/review_text.h"

#include "api/summary/wording.h"
#include "base/text.h"

namespace dicelab::api {
namespace {

/// Names the strategy and its opponents, as the subject of a sentence.
std::string describe_table(const MatchupFacts& facts) {
    return printable(
        facts.players() == 1
            ? "Alone, " + facts.labels[0]
            : fmt::format("Against {}, {}", describe_opponents(std::span(facts.labels).subspan(1)), facts.labels[0]));
}

std::string describe_cost(const Estimate& cost, const Review& review, const MatchupFacts& facts) {
    if (facts.players() == 1)
        return (review.games > 0 ? range(cost) : fmt::format("{:.3f}", cost.value)) +
               (facts.scoring.fixed_length ? " points" : " turns");
    return (review.games > 0 ? points_range(cost) : fmt::format("{:.2f} percentage points", 100 * cost.value)) +
           " of win rate";
}

std::string describe_total(const Review& review, const MatchupFacts& facts) {
    const std::string table = describe_table(facts);
    const std::string cost = describe_cost(review.all.cost, review, facts);
    const bool is_alone = facts.players() == 1;
    if (!review.result) {
        constexpr std::array kJudges{"the best response", "optimal play", "the learned player"};
        const char* judge = kJudges.at(static_cast<std::size_t>(review.judge));
        if (review.all.cost.value == 0)
            return fmt::format("{} makes no mistake in {} games, judged by {}.\n", table, with_commas(review.games),
                               judge);
        return fmt::format("{} gives up {} in a game, judged over {} games by {}.\n", table, cost,
                           with_commas(review.games), judge);
    }
    const std::string result = !is_alone                    ? fmt::format("wins {:.2f}%", 100 * *review.result)
                               : facts.scoring.fixed_length ? fmt::format("scores {:.3f} points", *review.result)
                                                            : fmt::format("takes {:.3f} turns", *review.result);
    if (review.kinds.empty()) return fmt::format("{} {}, and makes no mistake. This is exact.\n", table, result);
    return fmt::format("{} {}. Its mistakes cost it {}, which is the exact gap to {}.\n", table, result, cost,
                       is_alone ? "best play" : "the best response");
}

/// The kinds say what was done wrong, such as stopping too early, and the costliest come first.
std::string describe_kinds_of_mistake(const Review& review, const MatchupFacts& facts) {
    constexpr std::size_t kMostShown = 6;
    constexpr double kLeastShare = 0.01;
    std::string text;
    for (const KindOfError& kind : std::span(review.kinds).first(std::min(kMostShown, review.kinds.size()))) {
        if (kind.cost.value >= kLeastShare * review.all.cost.value)
            text += fmt::format("- It {}: {}.\n", kind.name, describe_cost(kind.cost, review, facts));
    }
    return text;
}

/// The kinds say what was to be decided, and count every decision.
std::string describe_kinds_of_decision(const Review& review, const MatchupFacts& facts) {
    if (review.all.cost.value == 0) return "";
    const auto amount = [&](const Estimate& loss) {
        return facts.players() == 1 ? describe_cost(loss, review, facts) : points_range(loss);
    };
    std::string text = fmt::format("That is {} a decision.\n", amount(review.all.loss));
    for (const KindOfError& kind : review.kinds) {
        text += fmt::format("- In {}: {} a decision, {:.1f} times a game, which is {:.0f}% of its errors.\n", kind.name,
                            amount(kind.loss), kind.times_a_game, 100 * kind.cost.value / review.all.cost.value);
    }
    return text;
}

}  // namespace

std::string describe_review(const Review& review, const MatchupFacts& facts) {
    std::string text = describe_total(review, facts);
    text += review.counts_every_decision ? describe_kinds_of_decision(review, facts)
                                         : describe_kinds_of_mistake(review, facts);
    for (const std::string& mistake : review.worst) text += "\n" + mistake;
    return text;
}

}  // namespace dicelab::api
