#include "sim/race/state.h"

#include <algorithm>

namespace dicelab::race {
namespace {

class State final : public GameState {
  public:
    State(const Matchup& matchup, int starter, NextRoll next_roll)
        : matchup_(matchup),
          rules_(matchup.rules()),
          next_roll_(std::move(next_roll)),
          scores_(matchup.start()),
          seat_(starter) {}

    std::unique_ptr<GameState> copy() const override { return std::make_unique<State>(*this); }
    Next next() const override { return next_; }
    int seat() const override { return seat_; }
    std::string text() const override { return to_text(scores_); }

    std::vector<Move> moves() const override {
        if (next_ == Next::nothing) return {};
        if (next_ == Next::choice) return {{"stop"}, {"roll"}};
        std::vector<Move> rolls;
        double bust = 1;
        for (const Advance& advance : advances()) {
            rolls.push_back({fmt::format("{} points", advance.units * rules_.unit), advance.chance});
            bust -= advance.chance;
        }
        rolls.push_back({"bust", bust});
        return rolls;
    }

    void apply(std::size_t move) override {
        if (next_ == Next::choice) {
            next_ = Next::roll;
            if (move == kStop) end_turn(turn_.units);
        } else if (move == advances().size()) {
            end_turn(0);
        } else {
            turn_ = {turn_.number, turn_.rolls + 1, advances().at(move).units};
            next_ = Next::choice;
            if (turn_.units > rules_.choices(scores_[seat_])) end_turn(turn_.units);
        }
    }

    std::size_t played_move(const GameKey& key) const override {
        if (next_ == Next::choice) return stops(key) ? kStop : kRoll;
        if (std::exchange(key_of_dice_, key) != key) dice_ = {key, Purpose::dice};
        const int units = next_roll_(key, dice_, turn_);
        // In both races a roll can add any number of units from the least to the most.
        return units == 0 ? advances().size() : units - advances().front().units;
    }

    std::size_t choices() const override { return 2; }
    std::size_t most_choices() const override { return 2; }

    std::vector<Observed> observed() const override {
        const auto most = static_cast<float>(matchup_.scoring().most_points);
        std::vector<Observed> all = observed_scores(matchup_.players(), most);
        all.push_back({"points", 0, most});
        return all;
    }

    void observe(std::span<float> values) const override {
        for (std::size_t seat = 0; seat < scores_.size(); ++seat) values[seat] = static_cast<float>(scores_[seat]);
        values[scores_.size()] = static_cast<float>(turn_.units * rules_.unit);
    }

    Outcome outcome() const override {
        Outcome outcome{.winner = seat_, .turns = turn_.number};
        std::copy(scores_.begin(), scores_.end(), outcome.points.begin());
        return outcome;
    }

  private:
    enum Choice : std::uint8_t { kStop, kRoll };

    const std::vector<Advance>& advances() const { return rules_.advances[turn_.units]; }

    bool stops(const GameKey& key) const {
        std::array<int, kMostPlayers> in_order;
        std::rotate_copy(scores_.begin(), scores_.begin() + seat_, scores_.end(), in_order.begin());
        Coin coin(key);
        coin.start_turn(turn_.number);
        const int run = rules_.run_is_units ? turn_.units : turn_.rolls;
        return matchup_.strategy(seat_).stops(
            {rules_, std::span(in_order).first(scores_.size()), turn_.units * rules_.unit, run, coin});
    }

    void end_turn(int banked_units) {
        scores_[seat_] += banked_units * rules_.unit;
        turn_ = {turn_.number + 1};
        next_ = scores_[seat_] >= rules_.target ? Next::nothing : Next::roll;
        if (next_ == Next::roll) seat_ = seat_ + 1 == matchup_.players() ? 0 : seat_ + 1;
    }

    const Matchup& matchup_;
    const Rules& rules_;
    NextRoll next_roll_;
    Scores scores_;
    int seat_;
    TurnSoFar turn_;
    Next next_ = Next::roll;
    // One call of the stream serves several rolls.
    mutable GameKey key_of_dice_;
    mutable Stream dice_{key_of_dice_, Purpose::dice};
};

}  // namespace

std::unique_ptr<GameState> begin_game(const Matchup& matchup, int starter, NextRoll next_roll) {
    return std::make_unique<State>(matchup, starter, std::move(next_roll));
}

}  // namespace dicelab::race
