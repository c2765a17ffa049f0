// These functions turn a study that has been played into its tables and its summary.
#pragma once

#include "api/outputs.h"

namespace dicelab::api {

/// Returns `--distribution` and `--convergence`.
Options detail_options();

Option ratings_option();
Option equilibrium_option();
Option differences_option();

/// Throws an InputError unless the plan is a sweep for which `--differences` can be written.
void require_differences(const Plan& plan);

/// Writes the manifest, if one is asked for.
void write_manifest(const Study& study, Outputs& outputs);

/// Writes the tables that every study has, commits all of `outputs`, and gives the call its verdict.
void write_tables(const Study& study, const Arguments& arguments, Outputs& outputs);

/// Commits all of `outputs`, and tells the summary. Only `--differences` needs the `matchups`.
void deliver(const Study& study, std::span<const std::shared_ptr<const Matchup>> matchups, const Arguments& arguments,
             Outputs& outputs);

/// Does the same as `deliver` for a shard, whose output is a part.
void deliver_part(const Study& study, const Arguments& arguments, Outputs& outputs);

}  // namespace dicelab::api
