// The project's own programs and its Python module bring these things to a call. The library brings none of them.
#pragma once

#include "api/executor.h"
#include "strategies/entrant.h"

namespace dicelab::api {

/// A console is the way to the person who has a seat in `play`.
struct Console {
    void (*show)(std::string_view text);

    /// Shows the text and returns the person's next line, or none if they have gone.
    std::optional<std::string> (*ask)(std::string_view text);
};

struct Frontend {
    Executor* executor = nullptr;  ///< Without one, this process's threads play.
    std::optional<Console> console{};
    Guests guests{};                     ///< These are the strategies that the caller answers itself.
    std::vector<std::string> plotter{};  ///< These words start the plotter. Without any, `dicelab-plot` is looked for.
    bool keeps_main_table = false;       ///< The caller gets the main table even when it goes to a file.
};

}  // namespace dicelab::api
