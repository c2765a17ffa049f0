#include <deque>

#include "analysis/gioul/passed_numbers.h"
#include "api/gioul/advice_question.h"
#include "api/gioul/family.h"
#include "api/options.h"
#include "api/outputs.h"
#include "sim/gioul/endings.h"
#include "sim/gioul/notation.h"
#include "sim/supervision.h"
#include "strategies/gioul/game.h"

namespace dicelab::api {
namespace {

using namespace gioul;

class MoveList {
  public:
    explicit MoveList(const Arguments& arguments)
        : arguments_(arguments),
          rules_(reading("rule", [&] { return make_rules(read_rules(arguments)); })
                     .at_turn(read_turn(arguments).value_or(1))),
          position_(read_board(arguments, rules_)),
          outputs_(arguments),
          is_passed_(arguments.has("passed")) {
        arguments.exclude("roll", "passed", "passed numbers are played before the next roll");
        if (!arguments.has("roll") && !arguments.has("passed"))
            throw InputError("moves needs --roll, such as --roll 6-1, or --passed").about("roll");
        numbers_ = arguments.has("passed")
                       ? arguments.read("passed", [&](auto& text) { return parse_passed_numbers(text, rules_); })
                       : Numbers::of(arguments.read("roll", parse_roll), rules_.ladder_applies(0));
        if (!arguments.has("turn") && arguments.has("roll") && numbers_.from_double())
            warn_of_unknown_turn(rules_, position_, arguments.resources());
        arguments.pass_on_warnings();
        // All are found first, so that a refusal comes before any output.
        endings_ = for_each_ending(play(), [&](const Play& ending) {
            for (const Step step : ending.steps())
                steps_.push_back(static_cast<std::uint8_t>(step.from * kNumbers + step.number));
        });
    }

    void run() {
        const std::string other_side = "/" + to_text(position_[1]);
        const RowSink rows = outputs_.rows("output");
        const Play start = play();
        auto step = steps_.begin();
        Phase phase("writing", endings_);
        for (std::size_t i = 0; i < endings_; ++i) {
            phase.at(i);
            Play ending = start;
            for (; !ending.over(); ++step) ending.make({*step / kNumbers, *step % kNumbers});
            rows.write(Row()
                           .add("position", to_text(ending.mine()) + other_side)
                           .add("unused", to_text(ending.numbers()))
                           .add("steps", to_text(ending.steps())));
        }
        outputs_.commit();
        arguments_.call().tell(fmt::format("{} distinct ending{}.\n", with_commas(endings_), endings_ == 1 ? "" : "s"));
    }

  private:
    static constexpr int kNumbers = 8;

    Play play() const { return {rules_, position_[0], position_[1], numbers_, is_passed_}; }

    Arguments arguments_;
    Rules rules_;
    Position position_;
    Outputs outputs_;
    bool is_passed_;
    Numbers numbers_;
    std::size_t endings_ = 0;
    std::deque<std::uint8_t> steps_;  // of all endings in turn, a byte each, since there may be millions
};

}  // namespace

Ability gioul_moves() {
    return {{{"roll", "A-B",
              fmt::format("the dice, such as 6-1; more than {} endings are refused", with_commas(kMostEndings))},
             {"passed", "NUMBERS", "or the numbers that the opponent passed, such as '5 6 6 6 6'"}},
            prepare_as<MoveList>};
}

}  // namespace dicelab::api
