#include "api/review/strategy_review.h"

#include "api/options.h"
#include "api/summary/wording.h"

namespace dicelab::api {
namespace {

constexpr std::uint64_t kMostGamesReviewed = 100'000;
constexpr std::uint64_t kMostRows = 1'000'000;

Lineup lineup_to_review(Arguments arguments, const std::string& opponent) {
    if (arguments.strategies.empty())
        throw InputError("review needs a strategy, and then its opponents; or else --record FILE").about("strategies");
    if (arguments.strategies.size() == 1 && (!arguments.has("players") || read_players(arguments) > 1))
        arguments.strategies.push_back(opponent);
    return read_lineup(arguments);
}

Row& add_played(Row& row, const MatchupFacts& facts) {
    return row.label("strategy", facts.labels[0])
        .label("opponents", join(std::span(facts.labels).subspan(1), " vs "))
        .label("game", facts.game)
        .add("rules", facts.rules);
}

}  // namespace

StrategyReview::StrategyReview(const Arguments& arguments, const std::string& opponent, std::uint64_t usual_games)
    : arguments_(arguments),
      outputs_(arguments),
      lineup_(lineup_to_review(arguments, opponent)),
      settings_{arguments.count("top", kMostRows),
                arguments.has("games") ? arguments.count("games", kMostGamesReviewed) : usual_games,
                read_seed(arguments), read_confidence(arguments)},
      first_(read_first(arguments)) {}

std::string StrategyReview::describe_table(const MatchupFacts& facts) {
    return printable(
        facts.players() == 1
            ? "Alone, " + facts.labels[0]
            : fmt::format("Against {}, {}", describe_opponents(std::span(facts.labels).subspan(1)), facts.labels[0]));
}

void StrategyReview::deliver(const Review& review, const MatchupFacts& facts, const std::string& summary) {
    const bool is_exact = review.games == 0;
    const auto seed = is_exact ? std::nullopt : std::optional(settings_.seed);
    const RowSink rows = outputs_.rows("output");
    for (const Review::Mistake& mistake : review.mistakes) {
        Row row = mistake.row;
        row.real("loss", mistake.loss, kExactDigits)
            .real("times_a_game", mistake.times, kExactDigits)
            .real("cost", mistake.loss * mistake.times, kExactDigits)
            .add("kind", mistake.kind);
        rows.write(add_played(row, facts).seed(seed));
    }
    if (arguments_.has("kinds")) {
        const RowSink kinds = outputs_.rows("kinds");
        std::vector<KindOfError> all = review.kinds;
        all.push_back(review.all);
        for (const KindOfError& kind : all) {
            Row row;
            row.add("kind", kind.name).real("times_a_game", kind.times_a_game, kExactDigits);
            is_exact ? row.exact("loss", kind.loss.value).exact("cost", kind.cost.value)
                     : row.estimate("loss", kind.loss).estimate("cost", kind.cost);
            kinds.write(add_played(row, facts)
                            .seed(seed)
                            .setting("confidence", is_exact ? std::nullopt : std::optional(settings_.confidence)));
        }
    }
    outputs_.commit();
    arguments_.pass_on_warnings();
    arguments_.call().tell(summary);
}

}  // namespace dicelab::api
