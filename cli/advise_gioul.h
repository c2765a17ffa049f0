// The part of `advise` that is about Gioul.
#pragma once

#include "cli/command.h"

namespace dicelab::cli {

Options gioul_advice_options();
int advise_gioul(const Arguments& arguments);
void check_gioul_advice(const Arguments& arguments, Resources& resources);

}  // namespace dicelab::cli
