#pragma once

#include "base/errors.h"

namespace dicelab {

/// A solver throws this when it refuses a game for its size. The remedy says what the user can do instead.
class TooLargeToSolve : public InputError {
  public:
    TooLargeToSolve(const std::string& size, std::string_view remedy) : InputError("{}. {}", size, remedy) {}
};

}  // namespace dicelab
