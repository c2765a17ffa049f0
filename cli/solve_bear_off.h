// `solve --bear-off`
#pragma once

#include "cli/command.h"

namespace dicelab::cli {

void check_bear_off(const Arguments& arguments);
int solve_bear_off(const Arguments& arguments);

}  // namespace dicelab::cli
