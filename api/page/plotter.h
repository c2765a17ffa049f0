// Calls `dicelab-plot`.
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
    /// Unless the driver has one, looks beside this program and then on the search path. An InputError if it is in
    /// neither.
    explicit Plotter(const Frontend& frontend);

    /// An InputError if the picture's name or the options would be refused.
    void check(const Plot& plot) const;

    /// Returns whether it succeeded.
    bool draw(const Plot& plot) const { return call(plot, false); }

    /// The same for the page that a JSON file describes.
    bool draw_page(const std::string& description, const std::string& page) const {
        return run({"--page", "--output=" + page, "--", description});
    }

  private:
    bool call(const Plot& plot, bool only_check) const;
    /// Its messages go to standard error.
    bool run(std::vector<std::string> all) const;

    std::vector<std::string> command_;
};

}  // namespace dicelab::api
