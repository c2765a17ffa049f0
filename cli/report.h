// From a study that has been played to its files, its summary and its exit code.
#pragma once

#include "analysis/plan.h"
#include "cli/outputs.h"

namespace dicelab::cli {

/// `--distribution` and `--convergence`
Options detail_options();

/// `--ratings`
Option ratings_option();

/// Commits every file of `outputs`, and returns the exit code.
int report(const Study& study, const Arguments& arguments, Outputs& outputs);

}  // namespace dicelab::cli
