#include "analysis/affordable.h"
#include "analysis/review/played_review.h"
#include "api/commands/commands.h"
#include "api/family.h"
#include "api/options.h"
#include "api/review/record_review.h"
#include "api/review/review_text.h"
#include "api/summary/wording.h"
#include "strategies/too_large.h"

namespace dicelab::api {
namespace {

const auto kTop = count_option({"top", "N", "the mistakes to list; one more row sums the rest", "1000"}, 1'000'000);
const auto kGamesOfReview =
    count_option({"games", "N", "games to play, if any are (default 1k in Gioul, or else up to 10k)"}, 100'000);

/// By default a review plays fewer games where judging them is slow.
constexpr double kWorkOfReview = 1.5e10;
constexpr std::uint64_t kFewestGames = 100;

Lineup lineup_to_review(Arguments arguments) {
    if (arguments.strategies.empty())
        throw InputError("review needs a strategy, and then its opponents; or else --record FILE").about("strategies");
    if (arguments.strategies.size() == 1 && (!arguments.has("players") || read_players(arguments) > 1))
        arguments.strategies.push_back(usual_opponent(arguments, Patience::much));
    return read_lineup(arguments);
}

class StrategyReview {
  public:
    /// Only solving shows whether a game can be solved, so that is part of the check.
    explicit StrategyReview(const Arguments& arguments)
        : arguments_(arguments),
          outputs_(arguments),
          settings_{arguments[kTop],
                    arguments.given(kGamesOfReview).value_or(family_of(arguments).facts.games_of_review),
                    arguments[kSeed], arguments[kConfidence]},
          first_(read_first(arguments)),
          prepared_(arguments.game().prepare(lineup_to_review(arguments), arguments.resources())) {
        review_ = reading("strategies", [&] {
            if (arguments.has("network")) return std::optional<Review>();
            return family_of(arguments).analysis().review_by_solution(*prepared_.matchup, first_, settings_,
                                                                      arguments.resources());
        });
        if (review_) {
            prepared_.matchup.reset();
        } else {
            variant_ = read_variant(arguments, prepared_.facts.players());
            evaluator_ = read_evaluator(arguments, *variant_);
            if (!arguments.has("games"))
                settings_.games =
                    affordable_games(settings_.games, kFewestGames, kWorkOfReview / evaluator_->work_of_review());
        }
        arguments.resources().release();
        arguments.pass_on_warnings();
    }

    void run() {
        const Review review =
            review_ ? *review_ : review_by_playing(*variant_, *prepared_.matchup, *evaluator_, first_, settings_);
        write_mistakes(review, outputs_.rows("output"));
        if (arguments_.has("kinds")) write_kinds(review, outputs_.rows("kinds"));
        outputs_.commit();
        if (const MatchScore match = read_match(arguments_); match.to > 0) {
            arguments_.call().tell(fmt::format(
                "Every game is played at {}, and the losses are in the chance of the match.\n", describe_match(match)));
        }
        arguments_.call().tell(describe_review(review, prepared_.facts));
    }

  private:
    Row& add_played(Row& row, const Review& review) const {
        const MatchupFacts& facts = prepared_.facts;
        return row.label("strategy", facts.labels[0])
            .label("opponents", join(std::span(facts.labels).subspan(1), " vs "))
            .label("game", facts.game)
            .add("rules", facts.rules)
            .seed(review.games == 0 ? std::nullopt : std::optional(settings_.seed));
    }

    void write_mistakes(const Review& review, const RowSink& rows) const {
        for (const Review::Mistake& mistake : review.mistakes) {
            Row row = mistake.row;
            row.real("loss", mistake.loss, kExactDigits)
                .real("times_a_game", mistake.times, kExactDigits)
                .real("cost", mistake.loss * mistake.times, kExactDigits)
                .add("kind", mistake.kind);
            rows.write(add_played(row, review));
        }
    }

    void write_kinds(const Review& review, const RowSink& rows) const {
        const bool is_exact = review.games == 0;
        std::vector<KindOfError> all = review.kinds;
        all.push_back(review.all);
        for (const KindOfError& kind : all) {
            Row row;
            row.add("kind", kind.name).real("times_a_game", kind.times_a_game, kExactDigits);
            if (is_exact) {
                row.exact("loss", kind.loss.value).exact("cost", kind.cost.value);
            } else {
                row.estimate("loss", kind.loss).estimate("cost", kind.cost);
            }
            rows.write(add_played(row, review)
                           .setting("confidence", is_exact ? std::nullopt : std::optional(settings_.confidence)));
        }
    }

    Arguments arguments_;
    Outputs outputs_;
    ReviewSettings settings_;
    First first_;
    Prepared prepared_;
    std::optional<Review> review_;  // If no solution gives this, the evaluator judges played games.
    std::shared_ptr<const Variant> variant_;
    std::unique_ptr<const Evaluator> evaluator_;
};

Task prepare_review(const Arguments& arguments) {
    return prepare_for_family(arguments, arguments.has("record") ? prepare_record_review : prepare_as<StrategyReview>);
}

}  // namespace

Command review_command() {
    return {"review",
            Command::Operands::game_and_strategies,
            "GAME STRATEGY [OPPONENT...]",
            "List a strategy's costliest mistakes, and say what they have in common.\n"
            "It is exact where the game and the strategies can be solved. Otherwise it plays games.",
            combine({{{"record", "FILE", "review a game that was played, in place of a strategy"},
                      kTop,
                      table_option("kinds", "write what each kind of decision costs"),
                      kGamesOfReview,
                      kSeed,
                      kConfidence},
                     options_of_families("review"),
                     lineup_options(),
                     {kNetwork, kBotTimeout},
                     output_options(),
                     machine_options()}),
            {"review run-for-it threshold:15 optimal", "review gioul tuned spread --games 2k",
             "review gioul --record game.csv"},
            prepare_review};
}

}  // namespace dicelab::api
