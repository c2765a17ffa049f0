#include "api/advise/settings.h"
#include "api/commands/commands.h"
#include "api/family.h"
#include "api/options.h"
#include "api/outputs.h"
#include "api/summary/wording.h"
#include "base/stopwatch.h"
#include "base/supervision.h"

namespace dicelab::api {
namespace {

/// Says how many games the advice took. It is empty if it took none.
std::string describe_effort(const Advice& advice, std::uint64_t seed, double seconds) {
    std::uint64_t games = 0;
    for (const AdvisedPlay& advised : advice.plays) games += advised.games;
    if (games == 0) return "";
    std::string text = fmt::format("{} games played out in {}, seed {}.", with_commas(games), duration(seconds), seed);
    if (advice.variance_ratio)
        text += fmt::format(" With the luck subtracted, each is as precise as {:.1f} games.", *advice.variance_ratio);
    return text + "\n";
}

class Advising {
  public:
    explicit Advising(const Arguments& arguments)
        : arguments_(arguments),
          question_(family_of(arguments).read_question(arguments)),
          outputs_(arguments),
          evaluator_(read_evaluator(arguments, *question_->variant, question_->settings.goal)) {
        question_->suit(*evaluator_);
        for (const auto& decision : question_->decisions) evaluator_->require_known(*decision);
        if (evaluator_->is_exact()) {
            // Exact advice is quick, and an experiment should not hold a solution for each of its studies.
            answer();
            evaluator_.reset();
        }
        arguments.resources().release();
    }

    void run() {
        arguments_.pass_on_warnings();
        if (evaluator_) answer();
        const RowSink rows = outputs_.rows("output");
        for (std::size_t i = 0; i < answers_.size(); ++i) question_->write(i, answers_[i].advice, rows);
        outputs_.commit();
        for (std::size_t i = 0; i < answers_.size(); ++i) {
            arguments_.call().tell((i > 0 ? "\n" : "") + question_->describe(i, answers_[i].advice));
            arguments_.call().remark(
                describe_effort(answers_[i].advice, question_->settings.seed, answers_[i].seconds));
        }
    }

  private:
    struct Answer {
        Advice advice;
        double seconds;
    };

    void answer() {
        for (const auto& decision : question_->decisions) {
            const Stopwatch stopwatch;
            Phase phase("playing out");
            Advice advice = advise(*decision, *evaluator_, question_->settings,
                                   [&](double done) { phase.report(done, decision->roll_text()); });
            if (std::ranges::any_of(advice.plays,
                                    [](const AdvisedPlay& play) { return std::isnan(play.win_rate.value); })) {
                arguments_.resources().warnings.add(
                    "a choice goes on with more points than the solver looked at, so its value is unknown and the "
                    "advice leaves it out");
            }
            answers_.push_back({std::move(advice), stopwatch.seconds()});
        }
    }

    Arguments arguments_;
    std::unique_ptr<Question> question_;
    Outputs outputs_;
    std::unique_ptr<const Evaluator> evaluator_;
    std::vector<Answer> answers_;
};

}  // namespace

Command advise_command() {
    return {"advise",
            Command::Operands::game,
            "GAME",
            "Say what to do in a position, and what each choice is worth.\n"
            "It is exact where the game can be solved. Otherwise the expert plays the best choices out.",
            combine({{repeatable("roll", "DICE", "the dice to play, such as 3-3 or 1-5-5-2; repeatable in Gioul")},
                     options_of_families("advise"),
                     advice_options(),
                     position_options(),
                     output_options(),
                     machine_options()}),
            {"advise run-for-it --from 35,60 --run 3", "advise gioul --from '24:15/24:15' --roll 6-1",
             "advise gioul --from '24:13 18 13/24:14 11' --passed '5 6 6 6 6'"},
            prepare_for_all<Advising>};
}

}  // namespace dicelab::api
