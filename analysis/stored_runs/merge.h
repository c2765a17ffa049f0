#pragma once

#include "analysis/plan.h"

namespace dicelab {

struct MergeSettings {
    bool is_partial = false;             ///< Parts may be missing or unfinished.
    std::optional<std::string> study{};  ///< This names the study to take from the file of an experiment.
};

/// Returns the study that one run would have played, from the files of its parts in any order. Throws an InputError
/// that names any part that is missing, repeated, unfinished, damaged or from another plan.
Study merge_parts(std::span<const std::string> paths, const MergeSettings& settings = {});

}  // namespace dicelab
