#include "sim/gioul/state.h"

#include <fmt/format.h>

#include "sim/gioul/ending_search.h"

namespace dicelab::gioul {

State::State(const State& other)
    : rules_(other.rules_),
      position_(other.position_),
      starter_(other.starter_),
      occasion_(other.occasion_),
      turns_(other.turns_),
      roll_(other.roll_),
      numbers_(other.numbers_) {
    if (other.play_) play_.emplace(*other.play_, position_[1 - other.seat()]);
}

Position State::board() const {
    Position now = position_;
    if (play_) now[seat()] = play_->mine();
    return now;
}

Position State::board_from(int viewer) const {
    const Position now = board();
    return {now[viewer], now[1 - viewer]};
}

Play State::play_after(const Moves& moves) const {
    Play later = play();
    for (const std::uint32_t place : moves) {
        if (!later.over()) later.make(later.legal().list()[static_cast<int>(place)]);
    }
    return later;
}

Moves State::moves_to(const StepList& steps) const {
    if (is_stuck()) return {0};
    Moves moves;
    for (Play later = play(); later.steps().size() < steps.size();) {
        const Step step = steps[later.steps().size()];
        const StepList legal = later.legal().list();
        moves.push_back(std::find(legal.begin(), legal.end(), step) - legal.begin());
        later.make(step);
    }
    return moves;
}

std::size_t State::move_count() const {
    if (play_) return std::max(1, play_->legal().size());
    return game_over(position_) ? 0 : kRolls.size();
}

bool State::has_choice() const { return gioul::has_choice(play()); }

void State::begin_play(int mover, Numbers numbers, bool passed) {
    numbers_ = numbers;
    play_.emplace(*rules_, position_[mover], position_[1 - mover], numbers, passed);
}

void State::apply(std::size_t place) {
    const bool climbs = rules_->ladder_applies(turns_);
    if (!play_) {
        roll_ = kRolls.at(place);
        return begin_play(roller(), Numbers::of(roll_, climbs), false);
    }
    if (!play_->over()) play_->make(play_->legal().list()[static_cast<int>(place)]);
    if (!play_->over()) return;
    position_[seat()] = play_->mine();
    if (const Numbers handed = play_->handed_over(climbs); !handed.empty()) return pass(handed);
    play_.reset();
    if (++turns_ == kMostTurns) throw_endless_game();
}

MatchScore State::match() const {
    MatchScore score = occasion_.match;
    if (score.to > 0 && next() == Next::nothing) score.add(outcome());
    return score;
}

std::string State::key() const {
    constexpr int kBytesOfSide = 5;
    std::string key;
    for (const Side& side : board_from(seat())) add_to_key(key, side.key(), kBytesOfSide);
    const Numbers left = play_ ? play_->numbers() : Numbers{};
    for (const int small : {left.size(), left.empty() ? 0 : left[0], left.is_pair() ? left[1] : 0,
                            int{left.from_double()}, int{is_passed()}, int{is_in_play()}, seat()})
        add_to_key(key, small, 1);
    add_to_key(key, std::max(0, rules_->plain_turns() - static_cast<int>(turns_)), 2);
    return key;
}

std::vector<Observed> State::observed() const {
    std::vector<Observed> all;
    for (const char* side : {"mine", "theirs"}) {
        for (int p = 0; p <= kPoints; ++p)
            all.push_back({fmt::format("{}_{}", side, p), 0, static_cast<float>(rules_->checkers)});
    }
    all.insert(all.end(), {{"number", 0, 6},
                           {"next_number", 0, 6},
                           {"numbers_left", 0, kLadderLength},
                           {"passed", 0, 1},
                           {"turns_to_ladder", 0, static_cast<float>(std::max(1, rules_->plain_turns()))}});
    for (std::size_t choice = 0; choice < most_choices(); ++choice)
        all.insert(all.end(), {{fmt::format("choice_{}.from", choice), 0, kPoints},
                               {fmt::format("choice_{}.number", choice), 0, 6}});
    return all;
}

void State::observe(int viewer, std::span<float> numbers) const {
    const Numbers left = play_ ? play_->numbers() : Numbers{};
    auto next = numbers.begin();
    const auto add = [&](int number) { *next++ = static_cast<float>(number); };
    for (const Side& side : board_from(viewer)) {
        for (int p = 0; p <= kPoints; ++p) add(side[p]);
    }
    for (const int number : {left.empty() ? 0 : left[0], left.size() < 2 ? 0 : left[1], left.size(), int{is_passed()},
                             std::max(0, rules_->plain_turns() - static_cast<int>(turns_))})
        add(number);
    for (const Step step : play_ ? play_->legal().list() : StepList{}) {
        add(step.from);
        add(step.number);
    }
    std::fill(next, numbers.end(), 0);
}

}  // namespace dicelab::gioul
