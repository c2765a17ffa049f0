// Gioul and Gul Bara.
#pragma once

#include "api/families.h"

namespace dicelab::api {

Family gioul_family();

Ability gioul_advice();
Ability gioul_moves();
Ability gioul_play();
Ability gioul_report();
Ability gioul_review();
Ability gioul_solving();
Ability gioul_training();

}  // namespace dicelab::api
