// The learned players of all games read their settings alike, and have the same levels.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "strategies/entrant.h"

namespace dicelab {

inline constexpr int kLevels = 5;

using Settings = std::map<std::string, std::string>;

/// Reads `NAME=VALUE,NAME=VALUE`. An error quotes the strategy as `typed`, and shows the setting `example`.
Settings parse_settings(std::string_view text, const std::string& typed, const std::vector<std::string>& names,
                        std::string_view example);

/// Reads a level from 1 to `kLevels`, which need not be whole.
double parse_level(const std::string& what, const std::string& text);

/// Reads how many times the usual work is to be done. An InputError about `what` gives the range.
double parse_effort(const std::string& what, const std::string& text);

/// These are the arguments of `network:FILE,SETTINGS`. The settings may be missing.
struct NetworkArguments {
    explicit NetworkArguments(const Entrant& entrant);

    std::string path;
    std::optional<std::string> settings;
};

}  // namespace dicelab
