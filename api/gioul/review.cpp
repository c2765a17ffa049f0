#include "analysis/gioul/review.h"
#include "analysis/gioul/record_review.h"
#include "api/gioul/advice_question.h"
#include "api/gioul/family.h"
#include "api/options.h"
#include "api/review/record_review.h"
#include "api/review/strategy_review.h"
#include "api/summary/wording.h"
#include "sim/gioul/notation.h"

namespace dicelab::api {
namespace {

class GioulReviewing {
  public:
    explicit GioulReviewing(const Arguments& arguments)
        : study_(arguments, "expert", 1000),
          prepared_(arguments.game().prepare(study_.lineup(), arguments.resources())),
          network_(read_network(arguments)),
          isa_(arguments.call().machine.isa) {
        arguments.resources().release();
        arguments.pass_on_warnings();
    }

    void run() {
        const auto& matchup = static_cast<const gioul::Matchup&>(*prepared_.matchup);
        const gioul::GioulReview review =
            gioul::review_strategy(matchup, study_.first(), study_.lineup().turn.value_or(matchup.rules().first_turn()),
                                   study_.settings(), {network_->weights, isa_});
        std::string summary = describe_errors(review);
        for (const gioul::Mistake& mistake : review.worst) {
            summary += fmt::format(
                "\n{}X {} and plays {}. That loses {:.1f} points against {}.\n",
                gioul::draw_board(mistake.position, matchup.rules().direction),
                mistake.passed.empty() ? "rolls " + to_text(mistake.roll) : "is passed " + to_text(mistake.passed),
                to_text(mistake.steps), 100 * mistake.loss, to_text(mistake.best));
        }
        study_.deliver(review, prepared_.facts, summary);
    }

  private:
    std::string describe_errors(const Review& review) const {
        std::string text = fmt::format(
            "{} gives up {} of win chance a decision, and {} a game, as the learned player judges {} games.\n",
            StrategyReview::describe_table(prepared_.facts), points_range(review.all.loss),
            points_range(review.all.cost), with_commas(review.games));
        for (const KindOfError& kind : review.kinds) {
            text += fmt::format("- In {}: {} a decision, {:.1f} times a game, which is {:.0f}% of its errors.\n",
                                kind.name, points_range(kind.loss), kind.times_a_game,
                                review.all.cost.value > 0 ? 100 * kind.cost.value / review.all.cost.value : 0);
        }
        return text;
    }

    StrategyReview study_;
    Prepared prepared_;
    std::shared_ptr<const gioul::Network> network_;
    Isa isa_;
};

Task prepare_gioul_review(const Arguments& arguments) {
    if (!arguments.has("record")) return prepare_as<GioulReviewing>(arguments);
    const GameRecordFile record = read_record_option(arguments);
    Arguments table = arguments;
    table.strategies = {"random", "random"};
    const Prepared prepared = arguments.game().prepare(read_lineup(table), arguments.resources());
    const auto& matchup = static_cast<const gioul::Matchup&>(*prepared.matchup);
    const auto network = read_network(arguments);
    return delivering(gioul::review_record(record, matchup.rules(), matchup.start(),
                                           prepared.facts.turn.value_or(matchup.rules().first_turn()),
                                           {network->weights, arguments.call().machine.isa}),
                      arguments);
}

}  // namespace

Ability gioul_review() { return {{network_option()}, prepare_gioul_review}; }

}  // namespace dicelab::api
