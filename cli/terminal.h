// Text for people.
#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/intervals.h"
#include "strategies/resources.h"

namespace dicelab::cli {

/// Writes a whole result to standard output. Returns the exit code for success.
int print(std::string_view text);

/// Writes to standard error, which is no reason to fail.
void tell(std::string_view text);

/// Unless it is empty.
void tell_warning(std::string_view warning);
void tell_warnings(const Resources& resources);

/// Columns as wide as their widest cell, each line indented by two spaces.
std::string columns(const std::vector<std::vector<std::string>>& rows);

/// The decimals that show a value whose interval reaches `reach` either way.
int decimals_for(double reach);

/// `50.20% (50.11 to 50.29)`
std::string percent_range(const Estimate& rate);

/// `86.65 (86.61 to 86.69)`
std::string range(const Estimate& mean);

/// `95%`
std::string percent(double share);

/// `1.2M`
std::string rounded_count(double count);

/// `0.42 s`, `3 min 20 s`, `2 h 05 min`, `4.5 days`
std::string duration(double seconds);

class Stopwatch {
  public:
    double seconds() const { return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count(); }

  private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace dicelab::cli
