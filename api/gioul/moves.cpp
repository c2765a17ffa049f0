#include <deque>

#include "analysis/gioul/passed_numbers.h"
#include "api/gioul/family.h"
#include "api/gioul/position.h"
#include "api/options.h"
#include "api/outputs.h"
#include "base/supervision.h"
#include "sim/gioul/endings.h"
#include "sim/gioul/notation.h"

namespace dicelab::api {
namespace {

/// Queues up to millions of endings of one play. Each is kept as the steps in which it differs from the one before.
class EndingQueue {
  public:
    explicit EndingQueue(const gioul::Play& start) : path_{start} {}

    void push(const gioul::StepList& steps) {
        const gioul::Step* fork = std::mismatch(steps.begin(), steps.end(), pushed_.begin(), pushed_.end()).first;
        bytes_.push_back(static_cast<std::uint8_t>(fork - steps.begin()));
        for (const gioul::Step step : std::span(fork, steps.end()))
            bytes_.push_back(static_cast<std::uint8_t>(step.from * kNumbers + step.number));
        pushed_ = steps;
    }

    /// Returns the next ending, which is valid until the next call.
    const gioul::Play& pop() {
        path_.erase(path_.begin() + pop_byte() + 1, path_.end());
        while (!path_.back().over()) {
            const int step = pop_byte();
            path_.emplace_back(path_.back()).make({step / kNumbers, step % kNumbers});
        }
        return path_.back();
    }

  private:
    static constexpr int kNumbers = 8;

    int pop_byte() {
        const int byte = bytes_.front();
        bytes_.pop_front();
        return byte;
    }

    std::deque<std::uint8_t> bytes_;  // Each ending is stored as how many steps it shares, and then its other steps.
    gioul::StepList pushed_;
    // This holds the play after each count of steps, up to the ending that was popped last.
    std::vector<gioul::Play> path_;
};

class MoveList {
  public:
    explicit MoveList(const Arguments& arguments)
        : MoveList(arguments, reading("rule", [&] { return gioul::make_rules(read_rules(arguments)); })) {}

    MoveList(const Arguments& arguments, const gioul::Rules& rules)
        : arguments_(arguments),
          position_(read_board(arguments, rules)),
          rules_(rules.at_turn(read_turn_at(arguments, rules, position_))),
          outputs_(arguments),
          start_(rules_, position_[0], position_[1], read_numbers(), arguments.has("passed")),
          queue_(start_) {
        // All endings are found first, so that a refusal comes before any output.
        endings_ = for_each_ending(start_, [&](const gioul::Play& ending) { queue_.push(ending.steps()); });
    }

    void run() {
        const std::string other_side = "/" + to_text(position_[1]);
        const RowSink rows = outputs_.rows("output");
        // Copying into these keeps their memory from row to row.
        std::string position;
        Row row;
        const Row blank;
        Phase phase("writing", endings_);
        for (std::size_t i = 0; i < endings_; ++i) {
            phase.at(i);
            const gioul::Play& ending = queue_.pop();
            position.assign(std::string_view(to_text(ending.mine()))).append(other_side);
            row = blank;
            rows.write(row.add("position", position)
                           .add("unused", to_text(ending.numbers()))
                           .add("steps", to_text(ending.steps())));
        }
        outputs_.commit();
        arguments_.call().tell(fmt::format("{} distinct ending{}.\n", with_commas(endings_), endings_ == 1 ? "" : "s"));
    }

  private:
    gioul::Numbers read_numbers() const {
        arguments_.exclude("roll", "passed", "passed numbers are played before the next roll");
        if (arguments_.has("passed"))
            return arguments_.read("passed", [&](auto& text) { return gioul::parse_passed_numbers(text, rules_); });
        if (!arguments_.has("roll"))
            throw InputError("moves needs --roll, such as --roll 6-1, or --passed").about("roll");
        return gioul::Numbers::of(arguments_.read("roll", gioul::parse_roll), rules_.ladder_applies(0));
    }

    Arguments arguments_;
    gioul::Position position_;
    gioul::Rules rules_;
    Outputs outputs_;
    gioul::Play start_;
    EndingQueue queue_;
    std::size_t endings_ = 0;
};

}  // namespace

Additions gioul_moves() {
    return {{{"roll", "A-B",
              fmt::format("the dice, such as 6-1; more than {} endings are refused", with_commas(gioul::kMostEndings))},
             {"passed", "NUMBERS", "or the numbers that the opponent passed, such as '5 6 6 6 6'"}},
            prepare_as<MoveList>};
}

}  // namespace dicelab::api
