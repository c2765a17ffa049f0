// An experiment's TOML is read into the words that a command line would hold.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace dicelab {

inline constexpr std::size_t kLargestExperiment = std::size_t{4} << 20;

enum class KeyShape : std::uint8_t {
    flag,         ///< The key takes true or false.
    value,        ///< The key takes text or a number.
    list,         ///< The key takes several values, or one.
    assignments,  ///< The key takes a table, or a list of NAME=VALUE.
};

/// A schema lists the keys of each kind of study, such as `sweep`.
using ExperimentSchema = std::map<std::string, std::map<std::string, KeyShape>>;

struct Setting {
    std::vector<std::string> values;  ///< A flag has the value "true" or "false".
    std::size_t line = 0;
    bool is_default = false;
};

struct ExperimentEntry {
    std::string kind;
    std::string name;
    std::size_t line = 0;
    std::map<std::string, Setting> settings;  ///< These include the defaults that its kind has keys for.
};

/// Returns the studies in the order of the file. Throws an InputError with `name`, the line and the cause of a fault.
std::vector<ExperimentEntry> parse_experiment(std::string bytes, const std::string& name,
                                              const ExperimentSchema& schema);

}  // namespace dicelab
