// The turn games are the game files, Run For It and Pig.
#pragma once

#include "api/family.h"

namespace dicelab::api {

const Family& turn_family();

Options turn_question_options();
std::unique_ptr<Question> read_turn_question(const Arguments& arguments);

Options turn_training_options();
std::unique_ptr<Training> read_turn_training(const Arguments& arguments);

}  // namespace dicelab::api
