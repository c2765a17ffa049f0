#include "analysis/game_records/record_review.h"

#include <algorithm>

#include "analysis/review/circumstances.h"
#include "base/errors.h"
#include "base/text.h"

namespace dicelab {

int RecordReview::seat_of(const std::string& player, int expected) {
    const std::string name = replaced(canonical_name(trim(player)), "player", "");
    if (trim(player).empty()) return expected;
    if (const auto number = to_whole(name == "x" ? "1" : name == "o" ? "2" : trim(name))) {
        if (*number >= 1 && *number <= names.size()) return static_cast<int>(*number) - 1;
        throw InputError("there is no player {} among {}; --players gives the size of the table", *number,
                         names.size());
    }
    if (const auto known = find_name(trim(player), names)) return static_cast<int>(*known);
    const auto unnamed = names[expected].empty() ? names.begin() + expected : std::find(names.begin(), names.end(), "");
    if (unnamed == names.end())
        throw InputError("{} is none of the players, who are {}", quote(player), printable(join(names, " and ")));
    *unnamed = trim(player);
    return static_cast<int>(unnamed - names.begin());
}

RecordJudge::RecordJudge(const Variant& variant, const Evaluator& evaluator)
    : variant_(variant), evaluator_(evaluator), state_(variant.begin(0)) {
    if (evaluator.unit() != Evaluator::Unit::win_chance)
        review.unit = evaluator.unit() == Evaluator::Unit::turns ? "turns" : "points";
    review.match = state_->match();
    review.is_exact = evaluator.is_exact();
    review.names.resize(state_->players());
}

void RecordJudge::begin_game(const std::string& player) {
    // In a match, the winner of a game starts the next.
    const bool follows_in_match = review.match.to > 0 && state_->next() == State::Next::nothing;
    const int starter = review.seat_of(player, follows_in_match ? state_->outcome().winner : 0);
    state_ = game_number_ == 0 ? variant_.begin(starter) : variant_.begin_after(*state_, starter);
    ++game_number_;
}

void RecordJudge::roll(std::size_t roll) {
    luck_ = evaluator_.luck(*state_, roll);
    state_->apply(roll);
}

void RecordJudge::play(const Moves& play) {
    const State& state = *state_;
    const bool has_choice = state.has_choice();
    const Judgement judgement = has_choice ? evaluator_.judge(state, play) : Judgement{play};
    const std::optional<Luck> luck = std::exchange(luck_, std::nullopt);
    // A player who has neither rolled nor moved has done nothing to judge.
    if (luck || !state.is_stuck()) {
        JudgedPlay judged{game_number_,
                          state.turn(),
                          state.seat(),
                          state.roll_text(),
                          state.write_play(play),
                          state.write_play(judgement.best),
                          judgement.loss,
                          luck.value_or(Luck{}).gain,
                          luck.value_or(Luck{}).variance,
                          has_choice};
        judged.shown_choice = state.show_play(play);
        judged.shown_best = state.show_play(judgement.best);
        judged.situation.add("from", state.position()).add(circumstance_cells(state));
        review.plays.push_back(std::move(judged));
    }
    state_->apply_all(play);
}

}  // namespace dicelab
