// This is the part of Gioul's state that people and files read and write.
#include <fmt/format.h>

#include "sim/gioul/earliest_turn.h"
#include "sim/gioul/notation.h"
#include "sim/gioul/replay.h"
#include "sim/gioul/state.h"
#include "sim/gioul/written_play.h"

namespace dicelab::gioul {

Move State::move(std::size_t place) const {
    if (!play_) return {to_text(kRolls.at(place)), ways_to_roll(kRolls.at(place)) / 36.0};
    return {is_stuck() ? "cannot move" : write_play({static_cast<std::uint32_t>(place)})};
}

std::string State::text() const { return to_text(board()); }

std::string State::position() const { return to_text(board_from(seat())); }

std::optional<int> State::turn_of_position() const {
    // With passed numbers, `--turn` is that of the roll which follows them.
    return turn_matters(*rules_) ? std::optional(turn() + (is_passed() ? 1 : 0)) : std::nullopt;
}

std::string State::roll_text() const { return play_ && !is_passed() ? to_text(roll_) : ""; }

std::vector<Circumstance> State::circumstances() const {
    std::vector<Circumstance> all{{"passed", is_passed() ? to_text(numbers_) : ""}};
    if (const MatchScore score = match().seen_from(seat()); score.to > 0)
        all.insert(all.end(),
                   {{"match_to", score.to}, {"match_score", fmt::format("{}-{}", score.points[0], score.points[1])}});
    return all;
}

DecisionKind State::decision_kind() const {
    if (play().mine().held() <= kHome) return {3, "bearing off"};
    if (is_passed()) return {2, "passed numbers"};
    if (roll_.is_double() && rules_->ladder_applies(turns_)) return {1, "ladders"};
    return {0, "ordinary rolls"};
}

Moves State::read_play(std::string_view typed) const {
    const Play later = play_as_written(play(), typed);
    // Text without a step is legal only if none can be made, and the error says what can be played.
    if (later.steps().size() == play().steps().size()) whole_play_as_written(play(), typed);
    return moves_to(later.steps());
}

StepList State::steps_of(const Moves& moves) const {
    const StepList all = play_after(moves).steps();
    StepList added;
    for (int i = play().steps().size(); i < all.size(); ++i) added.push_back(all[i]);
    return added;
}

std::string State::write_play(const Moves& moves) const { return to_text(steps_of(moves)); }

std::string State::show_play(const Moves& moves) const {
    return to_short_text(steps_of(moves), numbers_.from_double());
}

std::string_view State::notation() const {
    return "You are X, and move from 24 down to 1.\nWrite a play, or a part of one, like 24/18 24/23, 24/18/13, "
           "24/18(2) or 6/off.\n";
}

std::string State::picture(int viewer) const { return draw_board(board_from(viewer), rules_->direction); }

std::string State::describe_roll() const {
    return is_passed() ? "is passed " + to_text(numbers_) : "rolls " + to_text(roll_);
}

std::string State::describe_choices() const {
    return fmt::format(
        "{}To play: {}\n",
        is_in_play() ? fmt::format("So far: {}. ", to_short_text(play().steps(), numbers_.from_double())) : "",
        to_text(play().numbers()));
}

Replay State::begin_replay() const { return gioul::begin_replay(*rules_, position_); }

void State::add_turn(Replay& replay, const Moves& moves) const {
    State later = *this;
    later.apply(moves[0]);
    Turn told;
    for (const std::uint32_t place : std::span(moves.data(), moves.size()).subspan(1)) {
        const Play play = later.play_after({place});
        if (play.passed()) {
            told.received_steps = play.steps();
        } else {
            told = {play.steps(), play.numbers(), play.handed_over(rules_->ladder_applies(turns_)), {}};
        }
        later.apply(place);
    }
    gioul::add_turn(replay, *rules_, roller(), later.roll_, told, later.position_);
}

}  // namespace dicelab::gioul
