#pragma once

#include "base/errors.h"

namespace dicelab {

/// A solver throws this when it refuses a game for its size. The remedy says what the user can do instead.
class TooLargeToSolve : public InputError {
  public:
    TooLargeToSolve(const std::string& size, std::string_view remedy, std::string_view field = {})
        : InputError("{}. {}", size, remedy), size_length_(size.size()) {
        about(field);
    }

    TooLargeToSolve with_remedy(std::string_view remedy) const {
        return {std::string(what(), size_length_), remedy, field()};
    }

  private:
    std::size_t size_length_;
};

/// Calls `solve`. If a solver refuses the game for its size, the error names `remedy` in place of the solver's own.
template <class Solve>
auto with_remedy(std::string_view remedy, Solve solve) {
    try {
        return solve();
    } catch (const TooLargeToSolve& refusal) {
        throw refusal.with_remedy(remedy);
    }
}

}  // namespace dicelab
