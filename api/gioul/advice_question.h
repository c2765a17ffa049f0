// What `advise` is asked about a game of Gioul.
#pragma once

#include "analysis/gioul/advice.h"
#include "api/arguments.h"

namespace dicelab::api {

struct ToPlay {
    gioul::Numbers numbers;
    std::string roll;  ///< empty for passed numbers
};

struct AdviceQuestion {
    RuleValues values;
    gioul::Rules rules;
    gioul::Position position;
    std::vector<ToPlay> plays;
    gioul::AdviceSettings settings;
    std::shared_ptr<const gioul::Network> network;

    /// It refers to this question.
    gioul::Play play_of(const ToPlay& next) const {
        return {rules, position[0], position[1], next.numbers, next.roll.empty()};
    }
};

Options advice_question_options();
AdviceQuestion read_advice_question(const Arguments& arguments);

/// The endings of `--play`, which refer to what `play` does.
std::vector<gioul::Play> read_given_plays(const Arguments& arguments, const gioul::Play& play);

/// `--network`, or else the built-in one. Warns if it was trained for other rules.
std::shared_ptr<const gioul::Network> read_network(const Arguments& arguments);

Option network_option();

/// Returns the rules as they stand at `--turn`, or else at the turn that the position and `--passed` imply.
gioul::Rules rules_at_turn(const Arguments& arguments, const gioul::Rules& rules, const gioul::Position& position);

/// `--from`, or else the start.
gioul::Position read_board(const Arguments& arguments, const gioul::Rules& rules);

}  // namespace dicelab::api
