#pragma once

#include <optional>
#include <string>

#include "cli/terminal.h"

namespace dicelab::cli {

/// One line on standard error, if that is a terminal. It appears only once the work has taken a moment, and it is
/// wiped at the end.
class ProgressBar {
  public:
    explicit ProgressBar(bool quiet);
    ~ProgressBar();
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;

    /// Whether `show` would draw now. Lets a caller skip working out what to show.
    bool due() const;

    /// `done` is the share of the work, from 0 to 1.
    void show(double done, const std::string& note);

  private:
    Stopwatch stopwatch_;
    bool enabled_;
    double drawn_at_ = 0;
    std::optional<std::pair<double, double>> first_;  // seconds and share, since resumed work does not start at 0
};

}  // namespace dicelab::cli
