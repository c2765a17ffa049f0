// Returns the C++ functions of a request as strategies.
#pragma once

#include <dicelab/dicelab.h>

#include "strategies/entrant.h"

namespace dicelab::api {

Guests guests_of(const Request& request);

}  // namespace dicelab::api
