#include "analysis/turn/review.h"
#include "analysis/turn/record_review.h"
#include "api/options.h"
#include "api/review/record_review.h"
#include "api/review/strategy_review.h"
#include "api/summary/wording.h"
#include "api/turn/family.h"
#include "sim/turn/endless.h"
#include "strategies/turn/definition.h"
#include "strategies/turn/exact/best_play.h"

namespace dicelab::api {
namespace {

constexpr std::string_view kNeedsBestPlay =
    "A review needs best play to judge by, so it takes fewer players or a lower target";

class TurnReviewing {
  public:
    /// Only solving shows whether a game can be solved, so that is part of the check.
    explicit TurnReviewing(const Arguments& arguments)
        : study_(arguments, "optimal", 10'000),
          prepared_(with_remedy(kNeedsBestPlay,
                                [&] { return arguments.game().prepare(study_.lineup(), arguments.resources()); })),
          is_race_(!prepared_.facts.scoring.fixed_length) {
        review_ = reading("strategies", [&] {
            return with_remedy(kNeedsBestPlay, [&] {
                return turn::review_strategy(static_cast<const turn::Matchup&>(*prepared_.matchup), study_.first(),
                                             study_.settings(), arguments.resources());
            });
        });
        prepared_.matchup.reset();
        arguments.resources().release();
    }

    void run() { study_.deliver(review_, prepared_.facts, describe_total() + describe_kinds()); }

  private:
    bool is_alone() const { return prepared_.facts.players() == 1; }

    std::string amount(const Estimate& cost) const {
        if (is_alone())
            return (review_.games > 0 ? range(cost) : fmt::format("{:.3f}", cost.value)) +
                   (is_race_ ? " turns" : " points");
        return (review_.games > 0 ? points_range(cost) : fmt::format("{:.2f} points", 100 * cost.value)) +
               " of win rate";
    }

    std::string describe_total() const {
        const std::string table = StrategyReview::describe_table(prepared_.facts);
        if (!review_.result) {
            return fmt::format("{} gives up {} in a game, judged over {} games by {}.\n", table,
                               amount(review_.all.cost), with_commas(review_.games),
                               review_.is_against_best_response && !is_alone() ? "the best response" : "optimal play");
        }
        const double own = *review_.result;
        const std::string result = !is_alone() ? fmt::format("wins {:.2f}%", 100 * own)
                                   : is_race_  ? fmt::format("takes {:.3f} turns", own)
                                               : fmt::format("scores {:.3f} points", own);
        if (review_.kinds.empty()) return fmt::format("{} {}, and makes no mistake. This is exact.\n", table, result);
        return fmt::format("{} {}. Its mistakes cost it {}, which is the exact gap to {}.\n", table, result,
                           amount(review_.all.cost), is_alone() ? "best play" : "the best response");
    }

    std::string describe_kinds() const {
        constexpr std::size_t kMostShown = 6;
        constexpr double kLeastShare = 0.01;
        std::string text;
        for (const KindOfError& kind : std::span(review_.kinds).first(std::min(kMostShown, review_.kinds.size()))) {
            if (kind.cost.value >= kLeastShare * review_.all.cost.value)
                text += fmt::format("- It {}: {}.\n", kind.name, amount(kind.cost));
        }
        return text;
    }

    StrategyReview study_;
    Prepared prepared_;
    bool is_race_;
    turn::TurnReview review_;
};

Task prepare_turn_review(const Arguments& arguments) {
    if (!arguments.has("record")) return prepare_as<TurnReviewing>(arguments);
    const GameRecordFile record = read_record_option(arguments);
    const auto from = arguments.text("from");
    const int players = arguments.has("players") ? read_players(arguments)
                        : from                   ? static_cast<int>(split(*from, ",").size())
                                                 : turn::players_in(record);
    const auto rules = turn::rules_of(arguments.game().info(), read_rules(arguments), arguments.resources());
    const turn::Standing start = turn::start_of(*rules, {rules->game, {}, {}, from, read_turn(arguments)}, players);
    reading("rule", [&] { turn::require_an_end(*rules, start); });
    const auto solution =
        with_remedy(kNeedsBestPlay, [&] { return turn::shared_solution(rules, start, arguments.resources()); });
    return delivering(turn::review_record(record, start, *solution), arguments);
}

}  // namespace

Ability turn_review() { return {{}, prepare_turn_review}; }

}  // namespace dicelab::api
