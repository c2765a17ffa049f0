// Run For It and Pig.
#pragma once

#include "api/families.h"

namespace dicelab::api {

Family race_family();

Ability race_advice();
Ability race_solving();

}  // namespace dicelab::api
