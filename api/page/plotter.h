// Plots and pages are drawn by the program `dicelab-plot`.
#pragma once

#include <string>
#include <vector>
#include "api/frontend.h"

namespace dicelab::api {

struct Plot {
    std::string csv;
    std::string picture;
    std::vector<std::string> options;
};

class Plotter {
  public:
    /// Takes the frontend's plotter, or else looks beside this program and then on the search path. Throws an
    /// InputError if it finds none.
    explicit Plotter(const Frontend& frontend);

    /// Throws an InputError if the picture's name or the options would be refused.
    void check(const Plot& plot) const;

    /// Draws the plot, and returns whether that succeeded.
    bool draw(const Plot& plot) const { return call(plot, false); }

    /// Draws the page that a JSON file describes, and returns whether that succeeded.
    bool draw_page(const std::string& description, const std::string& page) const {
        return run({"--page", "--output=" + page, "--", description});
    }

  private:
    bool call(const Plot& plot, bool only_check) const;
    /// Runs the plotter, whose messages go to standard error.
    bool run(std::vector<std::string> all) const;

    std::vector<std::string> command_;
};

}  // namespace dicelab::api
