#pragma once

#include "api/arguments.h"

namespace dicelab::api {

/// Returns the arguments with `optimal` in every seat, unless they name a strategy.
Arguments optimal_unless_named(Arguments arguments);

/// Prepares `solve --vary`.
Task prepare_exact_sweep(const Arguments& arguments);

}  // namespace dicelab::api
