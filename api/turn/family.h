// What can be done with a turn game: a game file, Run For It or Pig.
#pragma once

#include "api/families.h"

namespace dicelab::api {

Family turn_family();

Ability turn_advice();
Ability turn_play();
Ability turn_report();
Ability turn_review();
Ability turn_solving();

}  // namespace dicelab::api
