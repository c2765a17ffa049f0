#pragma once

#include <map>
#include <string>

#include "base/stopwatch.h"

namespace dicelab::cli {

/// The bar is one line on standard error, which is wiped at the end.
class ProgressBar {
  public:
    ProgressBar() = default;
    ~ProgressBar() { wipe(); }
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;

    /// Draws the bar. The arguments are those of `Context::on_progress`.
    void show(const std::string& phase, double done, const std::string& note);
    void wipe();

  private:
    struct Sighting {
        Stopwatch since;
        double done = 0;
    };

    // Each phase's first report is kept, since resumed work does not start at 0.
    std::map<std::string, Sighting> first_seen_;
    std::string phase_;  // This phase is on the screen. It is empty if none is.
};

}  // namespace dicelab::cli
