#include "analysis/gioul/judge.h"
#include "analysis/gioul/played_game.h"
#include "analysis/gioul/record_review.h"
#include "api/gioul/advice_question.h"
#include "api/gioul/family.h"
#include "api/play/session.h"
#include "sim/gioul/ending_search.h"
#include "sim/gioul/notation.h"
#include "sim/gioul/replay.h"
#include "sim/gioul/written_play.h"
#include "strategies/gioul/expert/planner.h"

namespace dicelab::api {
namespace {

using namespace gioul;

/// The person is X, in seat 0.
class GioulSession final : public Session {
  public:
    GioulSession(const Arguments& arguments, const Prepared& prepared, const Entry& entry)
        : matchup_(static_cast<const gioul::Matchup&>(*prepared.matchup)),
          rules_(matchup_.rules()),
          network_(read_network(arguments)),
          evaluator_(network_->weights, arguments.call().machine.isa),
          entry_(entry),
          first_turn_(prepared.facts.turn.value_or(rules_.first_turn())),
          position_(matchup_.start()),
          game_(begin_replay(rules_, position_)) {}

    std::unique_ptr<Session> copy() const override { return std::make_unique<GioulSession>(*this); }
    const Replay& game() const override { return game_; }

    std::string advance() override {
        std::string story;
        while (!game_.outcome) {
            if (number() == kMostTurns) throw_endless_game();
            Play play = so_far();
            Coin coin(entry_.key);
            coin.start_turn(number());
            const bool was_asked = steps_.size() > 0;
            if (mover() == 0 && !play.over() && has_choice(play)) return story;
            if (mover() == 1 && !play.over()) matchup_.seats()[1]->play(play, coin);
            const bool is_forced = !play.over() && !was_asked;
            while (!play.over()) play.make(play.legal().list()[0]);
            story += fmt::format("{} {} and {}{}.\n", mover() == 0 ? "X (you)" : "O", what_to_play(),
                                 describe_play(play.steps()), is_forced ? ", which is forced" : "");
            end_play(play);
        }
        return story + "\n" + draw_board(position_, rules_.direction);
    }

    std::string question() const override {
        const Play play = so_far();
        return fmt::format("\n{}X (you) {}.{} To play: {}\n", draw_board({play.mine(), position_[1]}, rules_.direction),
                           what_to_play(), steps_.size() > 0 ? fmt::format(" So far: {}.", to_text(steps_)) : "",
                           to_text(play.numbers()));
    }

    std::string_view notation() const override {
        return "You are X, and move from 24 down to 1.\nWrite a play, or a part of one, like 24/18 24/23, 24/18/13, "
               "24/18(2) or 6/off.\n";
    }

    void play(const std::string& typed) override {
        const Play after = play_as_written(so_far(), typed);
        // That changes nothing, and the error says what can be played.
        if (after.steps().size() == steps_.size()) whole_play_as_written(so_far(), typed);
        steps_ = after.steps();
    }

    std::string hint() const override {
        const StepList best = best_steps();
        StepList rest;
        for (int i = steps_.size(); i < best.size(); ++i) rest.push_back(best[i]);
        const double chance =
            100.0 * evaluator_.chances(after_steps(at_start(), best), number()).win / Chances::kCertain;
        return fmt::format("Hint: {}, which wins about {:.0f}% between experts.\n", to_text(rest), chance);
    }

    void finish() override { steps_ = best_steps(); }

    RecordReview review(const GameRecordFile& record) const override {
        return review_record(record, rules_, matchup_.start(), first_turn_, evaluator_);
    }

  private:
    std::uint32_t number() const { return static_cast<std::uint32_t>(game_.turns.size()); }
    int roller() const { return static_cast<int>((entry_.starter + number()) % 2); }
    bool is_passed() const { return !turn_.passed.empty(); }
    int mover() const { return is_passed() ? 1 - roller() : roller(); }
    Roll roll() const { return Roll::from_word(Stream(entry_.key, Purpose::dice).word(number())); }
    std::string what_to_play() const {
        return is_passed() ? "is passed " + to_text(turn_.passed) : "rolls " + to_text(roll());
    }

    Play at_start() const {
        return {rules_, position_[mover()], position_[1 - mover()],
                is_passed() ? turn_.passed : Numbers::of(roll(), rules_.ladder_applies(number())), is_passed()};
    }
    Play so_far() const { return after_steps(at_start(), steps_); }

    /// The play that the review finds no fault with.
    StepList best_steps() const {
        const Play play = so_far();
        const Play favourite = Planner().plan(evaluator_, play, number(), {}).front().play;
        return judge_play(evaluator_, play, favourite, number()).best;
    }

    void end_play(const Play& play) {
        position_[mover()] = play.mine();
        steps_ = {};
        if (is_passed()) {
            turn_.received_steps = play.steps();
        } else {
            turn_ = {play.steps(), play.numbers(), play.handed_over(rules_.ladder_applies(number())), {}};
            if (is_passed()) return;
        }
        add_turn(game_, rules_, roller(), roll(), std::exchange(turn_, {}), position_);
    }

    const gioul::Matchup& matchup_;
    const Rules& rules_;
    std::shared_ptr<const Network> network_;
    Evaluator evaluator_;
    Entry entry_;
    int first_turn_;
    Position position_;  // before the play in progress
    Turn turn_;          // as far as it has been played
    StepList steps_;     // the person's, of the play in progress
    Replay game_;
};

constexpr TableRules kGioulTable{
    "expert",
    [](const Arguments& arguments, const Lineup& lineup) {
        return arguments.game().prepare(lineup, arguments.resources());
    },
    [](const Arguments& arguments, const Prepared& prepared, const Entry& entry) -> std::unique_ptr<Session> {
        return std::make_unique<GioulSession>(arguments, prepared, entry);
    }};

}  // namespace

Ability gioul_play() {
    return {{network_option()}, [](const Arguments& arguments) { return prepare_play(arguments, kGioulTable); }};
}

}  // namespace dicelab::api
