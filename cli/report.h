// From a study that has been played to its files, its summary and its exit code.
#pragma once

#include "analysis/plan.h"
#include "cli/outputs.h"

namespace dicelab::cli {

/// `--distribution` and `--convergence`
Options detail_options();

/// `--ratings`
Option ratings_option();

Option manifest_option();

/// If one is asked for.
void write_manifest(const Study& study, const Arguments& arguments, Outputs& outputs);

/// Commits every file of `outputs`, and returns the exit code.
int report(const Study& study, const Arguments& arguments, Outputs& outputs);

/// The same for a shard, whose output is a part.
int report_part(const Study& study, const Arguments& arguments, Outputs& outputs);

}  // namespace dicelab::cli
