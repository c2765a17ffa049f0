// Steps a game on its own dice. Rolls are told apart by the run that they leave, and not by their faces.
#include <fmt/ranges.h>
#include <bit>

#include "sim/run_for_it/matchup.h"
#include "sim/state.h"

namespace dicelab::run_for_it {
namespace {

class State final : public dicelab::State {
  public:
    State(const Matchup& matchup, int starter)
        : matchup_(matchup), rules_(matchup.own_rules()), scores_(matchup.first_scores()), seat_(starter) {}

    std::unique_ptr<dicelab::State> copy() const override { return std::make_unique<State>(*this); }
    Next next() const override { return next_; }
    int seat() const override { return seat_; }
    std::string text() const override { return fmt::format("{}", fmt::join(scores_, ",")); }

    std::vector<Move> moves() const override {
        if (next_ == Next::nothing) return {};
        if (next_ == Next::choice) return {{"stop"}, {"roll"}};
        std::vector<Move> rolls;
        double bust = 1;
        for (const Advance& advance : advances(rules_.retry)[run_]) {
            rolls.push_back({fmt::format("{} points", advance.run * kPointsPerDie), advance.chance});
            bust -= advance.chance;
        }
        rolls.push_back({"bust", bust});
        return rolls;
    }

    void apply(std::size_t move) override {
        if (next_ == Next::choice) {
            next_ = Next::roll;
            if (move == kStop) end_turn(run_);
        } else if (move == bust_move()) {
            end_turn(0);
        } else {
            run_before_ = std::exchange(run_, run_ + 1 + static_cast<int>(move));
            next_ = Next::choice;
            if (run_ > rules_.longest_choice(scores_[seat_])) end_turn(run_);
        }
    }

    std::size_t played_move(const GameKey& key) const override {
        if (next_ == Next::choice) return stops(key) ? kStop : kRoll;
        if (std::exchange(key_of_dice_, key) != key) dice_ = {key, Purpose::dice};
        const Chain longer = ChainTable::of(rules_.retry).draw(key, dice_, turn_) >> run_;
        return longer == 0 ? bust_move() : std::countr_zero(longer);
    }

    std::size_t choices() const override { return 2; }
    std::size_t most_choices() const override { return 2; }

    std::vector<Observed> observed() const override { return observed_in_plain_race(matchup_); }

    void observe(std::span<float> values) const override {
        for (std::size_t seat = 0; seat < scores_.size(); ++seat) values[seat] = static_cast<float>(scores_[seat]);
        values[scores_.size()] = static_cast<float>(run_ * kPointsPerDie);
    }

    Outcome outcome() const override {
        Outcome outcome{.winner = seat_, .turns = turn_};
        std::copy(scores_.begin(), scores_.end(), outcome.points.begin());
        return outcome;
    }

  private:
    enum Choice : std::uint8_t { kStop, kRoll };

    /// Each longer run has a move, and the bust comes after them.
    std::size_t bust_move() const { return kDice - run_; }

    bool stops(const GameKey& key) const {
        std::array<int, kMostPlayers> in_order;
        std::rotate_copy(scores_.begin(), scores_.begin() + seat_, scores_.end(), in_order.begin());
        Coin coin(key);
        return matchup_.seat(seat_).stops({std::span(in_order).first(scores_.size()), turn_, run_before_, run_}, coin);
    }

    void end_turn(int banked_run) {
        scores_[seat_] += banked_run * kPointsPerDie;
        ++turn_;
        run_ = 0;
        next_ = scores_[seat_] >= rules_.target ? Next::nothing : Next::roll;
        if (next_ == Next::roll) seat_ = seat_ + 1 == matchup_.players() ? 0 : seat_ + 1;
    }

    const Matchup& matchup_;
    const Rules& rules_;
    Scores scores_;
    int seat_;
    std::uint32_t turn_ = 0;
    int run_before_ = 0;
    int run_ = 0;
    Next next_ = Next::roll;

    // One call of the stream serves several turns.
    mutable GameKey key_of_dice_;
    mutable Stream dice_{key_of_dice_, Purpose::dice};
};

}  // namespace

std::unique_ptr<dicelab::State> Matchup::begin_game(int starter) const {
    return std::make_unique<State>(*this, starter);
}

}  // namespace dicelab::run_for_it
