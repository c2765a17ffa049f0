// The family of Gioul has that game and Gul Bara.
#pragma once

#include "api/family.h"

namespace dicelab::api {

const Family& gioul_family();

Options gioul_question_options();
std::unique_ptr<Question> read_gioul_question(const Arguments& arguments);

Additions gioul_bearing_off();
Additions gioul_moves();
Options gioul_training_options();
std::unique_ptr<Training> read_gioul_training(const Arguments& arguments);

}  // namespace dicelab::api
