#pragma once

#include <map>
#include <string>

#include "base/stopwatch.h"

namespace dicelab::cli {

/// One line on standard error, which is wiped at the end.
class ProgressBar {
  public:
    ProgressBar() = default;
    ~ProgressBar() { wipe(); }
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;

    /// As `Context::on_progress` is called.
    void show(const std::string& phase, double done, const std::string& note);
    void wipe();

  private:
    struct Sighting {
        Stopwatch since;
        double done = 0;
    };

    std::map<std::string, Sighting> first_seen_;  // by phase, since resumed work does not start at 0
    std::string phase_;                           // on the screen; empty if none is
};

}  // namespace dicelab::cli
