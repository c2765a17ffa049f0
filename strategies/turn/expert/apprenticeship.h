#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "strategies/turn/expert/check.h"
#include "strategies/turn/expert/learner.h"
#include "strategies/turn/variant.h"

namespace dicelab::turn {

/// An apprenticeship is all the making of an expert: its learning, and the check at the end.
class Apprenticeship {
  public:
    Apprenticeship(const Variant& variant, double effort, std::uint64_t seed, Resources& resources);

    Learner learner;

    /// Measures the expert as it is now against its strongest opponent, with a small share of the work.
    Yardstick measure() const;
    /// Checks the expert once it has learned, and returns the bytes of its file.
    std::string conclude() const;

  private:
    double work_of_check() const;

    std::string source_;
    std::vector<Duellist> opponents_;
};

}  // namespace dicelab::turn
