// Gioul a step at a time.
#include <algorithm>

#include "sim/gioul/matchup.h"
#include "sim/gioul/notation.h"
#include "sim/state.h"

namespace dicelab::gioul {
namespace {

class State final : public dicelab::State {
  public:
    State(const Matchup& matchup, int starter) : matchup_(matchup), position_(matchup.start()), starter_(starter) {}

    std::unique_ptr<dicelab::State> copy() const override { return std::make_unique<State>(*this); }

    Next next() const override {
        if (game_over(position_)) return Next::nothing;
        return numbers_.empty() ? Next::roll : Next::choice;
    }

    int seat() const override { return static_cast<int>((starter_ + turn_ + (passed_ ? 1 : 0)) % 2); }
    Outcome outcome() const override { return outcome_of(position_, turn_); }

    std::string text() const override {
        Position now = position_;
        now[seat()] = play_so_far().mine();
        return to_text(now);
    }

    std::vector<Move> moves() const override {
        std::vector<Move> all;
        if (next() == Next::roll) {
            for (const Roll roll : kRolls) all.push_back({to_text(roll), ways_to_roll(roll) / 36.0});
        }
        for (const Step step : play_so_far().legal().list()) {
            StepList alone;
            alone.push_back(step);
            all.push_back({to_text(alone)});
        }
        return all;
    }

    void apply(std::size_t move) override {
        if (next() == Next::roll) {
            numbers_ = Numbers::of(kRolls.at(move), matchup_.rules().ladder_applies(turn_));
        } else {
            steps_.push_back(play_so_far().legal().list()[static_cast<int>(move)]);
        }
        make_forced_steps();
    }

    std::size_t played_move(const GameKey& key) const override {
        if (next() == Next::roll) {
            const Roll roll = Roll::from_word(Stream(key, Purpose::dice).word(turn_));
            const Roll sorted{std::max(roll.first, roll.second), std::min(roll.first, roll.second)};
            return std::find(kRolls.begin(), kRolls.end(), sorted) - kRolls.begin();
        }
        // A strategy plans a whole play. Its plan from the beginning holds for as long as the steps have followed it.
        if (std::exchange(key_of_plan_, key) != key || plan_.size() == 0)
            plan_ = finished_by_strategy(play_at_start(), key);
        if (std::mismatch(steps_.begin(), steps_.end(), plan_.begin(), plan_.end()).first != steps_.end())
            plan_ = finished_by_strategy(play_so_far(), key);
        const StepList legal = play_so_far().legal().list();
        return std::find(legal.begin(), legal.end(), plan_[steps_.size()]) - legal.begin();
    }

    std::size_t choices() const override { return play_so_far().legal().size(); }
    std::size_t most_choices() const override { return std::size_t{2} * matchup_.rules().checkers; }

    std::vector<Observed> observed() const override {
        const Rules& rules = matchup_.rules();
        std::vector<Observed> all;
        for (const char* side : {"mine", "theirs"}) {
            for (int p = 0; p <= kPoints; ++p)
                all.push_back({fmt::format("{}_{}", side, p), 0, static_cast<float>(rules.checkers)});
        }
        all.insert(all.end(), {{"number", 0, 6},
                               {"next_number", 0, 6},
                               {"numbers_left", 0, kLadderLength},
                               {"passed", 0, 1},
                               {"turns_to_ladder", 0, static_cast<float>(std::max(1, rules.plain_turns()))}});
        for (std::size_t choice = 0; choice < most_choices(); ++choice)
            all.insert(all.end(), {{fmt::format("choice_{}.from", choice), 0, kPoints},
                                   {fmt::format("choice_{}.number", choice), 0, 6}});
        return all;
    }

    void observe(std::span<float> values) const override {
        const Play play = play_so_far();
        const Numbers left = play.numbers();
        auto next = values.begin();
        const auto add = [&](int number) { *next++ = static_cast<float>(number); };
        for (const Side& side : {seat() == 0 ? play.mine() : position_[0], position_[1]}) {
            for (int p = 0; p <= kPoints; ++p) add(side[p]);
        }
        for (const int number :
             {left.empty() ? 0 : left[0], left.size() < 2 ? 0 : left[1], left.size(), passed_ ? 1 : 0,
              std::max(0, matchup_.rules().plain_turns() - static_cast<int>(turn_))})
            add(number);
        for (const Step step : play.legal().list()) {
            add(step.from);
            add(step.number);
        }
        std::fill(next, values.end(), 0);
    }

  private:
    // A Play refers to the sides, so a state that can be copied keeps the steps and makes it anew.
    Play play_at_start() const {
        return {matchup_.rules(), position_[seat()], position_[1 - seat()], numbers_, passed_};
    }

    Play play_so_far() const {
        Play play = play_at_start();
        for (const Step step : steps_) play.make(step);
        return play;
    }

    StepList finished_by_strategy(Play play, const GameKey& key) const {
        Coin coin(key);
        coin.start_turn(turn_);
        matchup_.seats()[seat()]->play(play, coin);
        return play.steps();
    }

    void make_forced_steps() {
        Play play = play_so_far();
        while (play.legal().size() == 1) play.make(play.legal().list()[0]);
        steps_ = play.over() ? StepList{} : play.steps();
        if (!play.over()) return;

        plan_ = {};
        position_[seat()] = play.mine();
        numbers_ = play.handed_over(matchup_.rules().ladder_applies(turn_));
        passed_ = !numbers_.empty();
        if (passed_) return make_forced_steps();
        ++turn_;
    }

    const Matchup& matchup_;
    Position position_;  // by seat, before the play in progress
    int starter_;
    std::uint32_t turn_ = 0;
    Numbers numbers_;  // with which that play began; none before a roll
    bool passed_ = false;
    StepList steps_;
    mutable StepList plan_;  // of the strategy for this play, once it was asked
    mutable GameKey key_of_plan_;
};

}  // namespace

std::unique_ptr<dicelab::State> Matchup::begin_game(int starter) const {
    return std::make_unique<State>(*this, starter);
}

}  // namespace dicelab::gioul
