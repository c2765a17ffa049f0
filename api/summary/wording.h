// Numbers and tables for people.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "analysis/intervals.h"

namespace dicelab::api {

/// Columns as wide as their widest cell, each line indented by two spaces.
std::string columns(const std::vector<std::vector<std::string>>& rows);

/// `optimal`, `a, b and c`, or `3 of optimal`.
std::string describe_opponents(std::span<const std::string> labels);

/// The decimals that show a value whose interval reaches `reach` either way.
int decimals_for(double reach);

/// `50.20% (50.11 to 50.29)`
std::string percent_range(const Estimate& rate);

/// Of a difference of rates: `1.20 points (1.11 to 1.29)`
std::string points_range(const Estimate& difference);

/// `86.65 (86.61 to 86.69)`
std::string range(const Estimate& mean);

/// `95%`
std::string percent(double share);

/// `1.2M`
std::string rounded_count(double count);

/// `0.42 s`, `3 min 20 s`, `2 h 05 min`, `4.5 days`
std::string duration(double seconds);

}  // namespace dicelab::api
