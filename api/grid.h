#pragma once

#include "api/arguments.h"

namespace dicelab::api {

Option vary_option();

/// Gives `plan` the names of --vary, and a matchup for each choice of their values. No name may be one of
/// `columns`.
void add_grid(const Arguments& arguments, std::span<const std::string> columns, Plan& plan);

/// Returns a cell's values, such as `t=15 n=3`.
std::string describe_values(const Plan& plan, std::size_t matchup);

}  // namespace dicelab::api
