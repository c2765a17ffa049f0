// Reads an experiment's TOML into the words that a command line would hold.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace dicelab {

inline constexpr std::size_t kLargestExperiment = std::size_t{4} << 20;

enum class KeyShape : std::uint8_t {
    flag,         ///< true or false
    value,        ///< text or a number
    list,         ///< several values, or one
    assignments,  ///< a table, or a list of NAME=VALUE
};

/// The keys of each kind of study, such as `sweep`.
using ExperimentSchema = std::map<std::string, std::map<std::string, KeyShape>>;

struct Setting {
    std::vector<std::string> values;  ///< a flag has "true" or "false"
    std::size_t line = 0;
    bool is_default = false;
};

struct ExperimentEntry {
    std::string kind;
    std::string name;
    std::size_t line = 0;
    std::map<std::string, Setting> settings;  ///< with the defaults that its kind has keys for
};

/// The studies in the order of the file. An InputError gives `name`, the line and the cause.
std::vector<ExperimentEntry> parse_experiment(std::string bytes, const std::string& name,
                                              const ExperimentSchema& schema);

}  // namespace dicelab
