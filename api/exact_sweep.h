#pragma once

#include "api/arguments.h"

namespace dicelab::api {

/// `solve --vary`
Task prepare_exact_sweep(const Arguments& arguments);

}  // namespace dicelab::api
