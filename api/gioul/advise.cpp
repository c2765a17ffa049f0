#include "api/gioul/advice_question.h"
#include "api/gioul/advice_text.h"
#include "api/gioul/family.h"
#include "api/options.h"
#include "api/outputs.h"
#include "base/stopwatch.h"
#include "base/supervision.h"
#include "sim/gioul/notation.h"

namespace dicelab::api {
namespace {

using namespace gioul;

class GioulAdvice {
  public:
    explicit GioulAdvice(const Arguments& arguments)
        : arguments_(arguments), outputs_(arguments), asked_(read_advice_question(arguments)) {
        asked_.settings.given = read_given_plays(arguments, asked_.play_of(asked_.plays[0]));
    }

    void run() {
        arguments_.pass_on_warnings();
        const RowSink rows = outputs_.rows("output");
        std::vector<std::pair<std::string, std::string>> summaries;  // the advice, and what it took
        for (const ToPlay& next : asked_.plays) {
            const Play play = asked_.play_of(next);
            const Stopwatch stopwatch;
            Phase phase("playing out");
            const Advice advice = advise(play, asked_.network, asked_.settings, arguments_.call().machine.isa,
                                         [&](double done) { phase.report(done, next.roll); });
            int rank = 0;
            for (const AdvisedPlay& advised : advice.plays) rows.write(row(++rank, advised, next));
            summaries.emplace_back((summaries.empty() ? "" : "\n") + describe_advice(play, advice, asked_.settings),
                                   describe_effort(advice, asked_.settings, stopwatch.seconds()));
        }
        outputs_.commit();
        for (const auto& [advice, effort] : summaries) {
            arguments_.call().tell(advice);
            arguments_.call().remark(effort);
        }
    }

  private:
    Row row(int rank, const AdvisedPlay& advised, const ToPlay& next) const {
        const Play& ending = advised.ending;
        Row row;
        row.count("rank", rank)
            .flag("best", advised.among_best)
            .add("steps", to_text(ending.steps()))
            .add("position", to_text(Position{ending.mine(), ending.theirs()}))
            .add("unused", to_text(ending.numbers()))
            .count("games", advised.games);
        for (const auto& [column, estimate] : {std::pair{"win_rate", std::optional(advised.win_rate)},
                                               {"mean_points", advised.mean_points},
                                               {"net_points", advised.net_points},
                                               {"loss", advised.loss}}) {
            const bool is_opinion = estimate && advised.games == 0;
            is_opinion ? row.exact(column, estimate->value) : row.estimate(column, estimate);
        }
        const bool was_precise = advised.games < asked_.settings.games;
        row.real("network_win_rate", static_cast<double>(advised.first_guess.win) / Chances::kCertain)
            .add("stopped_by", advised.dropped ? "dropped"
                               : was_precise   ? "precision"
                                               : "games")
            .add("game", arguments_.game().info().name)
            .add("rules", asked_.values.text())
            .add("from", to_text(asked_.position));
        if (const auto turn = read_turn(arguments_)) row.count("turn", *turn);
        if (arguments_.has("play")) row.flag("given", advised.is_given);
        return row.add("roll", next.roll)
            .add("passed", next.roll.empty() ? to_text(next.numbers) : "")
            .add("goal", asked_.settings.goal == Goal::wins ? "wins" : "points")
            .seed(asked_.settings.seed)
            .setting("confidence", asked_.settings.confidence);
    }

    Arguments arguments_;
    Outputs outputs_;
    AdviceQuestion asked_;
};

}  // namespace

Ability gioul_advice() { return {advice_question_options(), prepare_as<GioulAdvice>, "--roll or --passed"}; }

}  // namespace dicelab::api
