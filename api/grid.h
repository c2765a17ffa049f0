#pragma once

#include "api/arguments.h"

namespace dicelab::api {

Option vary_option();

/// Gives `plan` the names of --vary, and a matchup for each choice of their values.
void add_grid(const Arguments& arguments, Plan& plan);

}  // namespace dicelab::api
