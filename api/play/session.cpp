#include "api/play/session.h"

#include <cmath>

#include "base/interrupt.h"
#include "base/text.h"

namespace dicelab::api {

Session::Session(const Prepared& table, std::shared_ptr<const State> start, const GameKey& key)
    : table_(&table), key_(key), now_(std::move(start)), turn_start_(now_), game_(now_->begin_replay()) {
    // A board is drawn with each question, so only a game without one needs its opening told.
    if (now_->picture(0).empty()) story_ = game_.opening;
}

std::string Session::describe_mover(const State& state) const {
    return fmt::format("{} ({}) {}", state.name_of_seat(state.seat()), printable(table_->facts.labels[state.seat()]),
                       state.describe_roll());
}

void Session::make(const Moves& moves, bool is_forced) {
    const bool is_play = now_->next() == State::Next::choice;
    if (is_play && !now_->is_in_play()) play_start_ = now_;
    now_ = now_->after(moves);
    moves_of_turn_.insert(moves_of_turn_.end(), moves.begin(), moves.end());
    if (!is_play) return;
    moves_of_play_.insert(moves_of_play_.end(), moves.begin(), moves.end());
    if (now_->is_in_play()) return;

    const State& before = *play_start_;
    const Moves play = std::exchange(moves_of_play_, {});
    story_ += fmt::format("{}: {}{}.\n", describe_mover(before),
                          printable(before.is_stuck() ? before.move(0).text : before.show_play(play)),
                          is_forced && !before.is_stuck() ? ", which is forced" : "");
    if (now_->turn() == turn_start_->turn()) return;

    std::exchange(turn_start_, now_)->add_turn(game_, std::exchange(moves_of_turn_, {}));
    if (const std::string& result = game_.turns.back().result; !result.empty()) story_ += "  " + result;
    if (now_->next() == State::Next::nothing) game_.outcome = now_->outcome();
}

std::string Session::advance() {
    while (now_->next() != State::Next::nothing) {
        throw_if_interrupted();
        if (now_->next() == State::Next::roll || now_->seat() != 0) {
            make(table_->matchup->next_moves(*now_, key_));
        } else if (now_->has_choice()) {
            return std::exchange(story_, {});
        } else {
            make(now_->first_play(), !now_->is_in_play());
        }
    }
    const std::string picture = now_->picture(0);
    return std::exchange(story_, {}) + (picture.empty() ? "" : "\n" + picture);
}

std::string Session::question() const {
    return fmt::format("\n{}{}. {}", now_->picture(0), describe_mover(*now_), now_->describe_choices());
}

std::string Session::hint(const Evaluator& evaluator) const {
    const Moves best = evaluator.best_play(*now_);
    const double wins = 100 * evaluator.value(*now_, best).worth(evaluator.stakes(*now_));
    std::string chance;
    if (evaluator.unit() == Evaluator::Unit::win_chance && !std::isnan(wins)) {
        chance = evaluator.is_exact() ? fmt::format(", which wins {:.1f}% if everybody plays best", wins)
                                      : fmt::format(", which wins {}about {:.0f}% between experts",
                                                    now_->match().to > 0 ? "the match " : "", wins);
    }
    return fmt::format("Hint: {}{}.\n", printable(now_->show_play(best)), chance);
}

void Session::finish(const Evaluator& evaluator) {
    for (const int turn = now_->turn(); now_->turn() == turn && now_->seat() == 0;) {
        if (now_->next() == State::Next::roll) {
            make(table_->matchup->next_moves(*now_, key_));
        } else {
            make(now_->has_choice() ? evaluator.best_play(*now_) : now_->first_play());
        }
    }
}

}  // namespace dicelab::api
