#pragma once

#include "analysis/records/record.h"

namespace dicelab {

/// The study that one run would have played, from the files of its parts in any order. An InputError names any part
/// that is missing, repeated, unfinished, damaged or from another plan.
Study merge_parts(std::span<const std::string> paths);

}  // namespace dicelab
