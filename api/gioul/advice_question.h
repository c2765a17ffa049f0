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
};

Options advice_question_options();
AdviceQuestion read_advice_question(const Arguments& arguments);

/// `--network`, or else the built-in one. Warns if it was trained for other rules.
std::shared_ptr<const gioul::Network> read_network(const Arguments& arguments);

Option network_option();

/// `--from`, or else the start.
gioul::Position read_board(const Arguments& arguments, const gioul::Rules& rules);

}  // namespace dicelab::api
