// These functions format numbers and tables for people.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "analysis/intervals.h"
#include "sim/match_score.h"

namespace dicelab::api {

/// Lays out columns as wide as their widest cell, and indents each line by two spaces.
std::string columns(const std::vector<std::vector<std::string>>& rows);

/// Returns a text such as `optimal`, `a, b and c`, or `3 of optimal`.
std::string describe_opponents(std::span<const std::string> labels);

/// Returns how many decimals to show of a value whose interval reaches `reach` either way.
int decimals_for(double reach);

/// Formats a rate, as in `50.20% (50.11 to 50.29)`.
std::string percent_range(const Estimate& rate);

/// Formats a difference of rates, as in `1.20 percentage points (1.11 to 1.29)`.
std::string points_range(const Estimate& difference);

/// Formats a mean, as in `86.65 (86.61 to 86.69)`.
std::string range(const Estimate& mean);

/// Formats a share, as in `95%`.
std::string percent(double share);

/// Formats a count, as in `1.2M`.
std::string rounded_count(double count);

/// Formats a time, as in `0.42 s`, `3 min 20 s`, `2 h 05 min` or `4.5 days`.
std::string duration(double seconds);

/// Returns words like `3-1 in a match to 5`.
std::string describe_match(const MatchScore& match);

}  // namespace dicelab::api
