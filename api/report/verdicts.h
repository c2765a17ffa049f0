// A verdict puts one measure of one variant into a class, by its size.
#pragma once

#include "api/report/findings.h"

namespace dicelab::api {

/// These return a few words, or nothing if the variant lacks the measure. docs/explaining.md has their bounds.
std::optional<std::string> verdict_on_fairness(const ReportedVariant& variant);
std::optional<std::string> verdict_on_depth(const ReportedVariant& variant);
std::optional<std::string> verdict_on_suspense(const ReportedVariant& variant);

/// Returns the share of the best player's wins that the simple rule falls short by.
std::optional<Estimate> depth_of(const ReportedVariant& variant);

/// Returns words like `about 12 minutes`.
std::string about_minutes(double minutes);

/// Returns the findings on a single variant.
std::vector<Finding> findings_on(const ReportedVariant& variant);

}  // namespace dicelab::api
