// A command as plain data, and the words that it was given. Every value stays text until the command reads it.
#pragma once

#include <filesystem>
#include <functional>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace dicelab {
struct Plan;
class Resources;
}  // namespace dicelab

namespace dicelab::cli {

class Driver;

enum ExitCode : int {
    kDone = 0,
    kFailed = 1,
    kBadInput = 2,
    kExpectationFails = 3,
    kUndecided = 4,
    kInterrupted = 130,
    kClosedPipe = 141,  ///< what a shell reports for any program that a closed pipe ends
};

struct Option {
    std::string name;   ///< without the dashes
    std::string value;  ///< what to call its value in the help; empty for a flag
    std::string help;
    bool repeatable = false;
};

using Options = std::vector<Option>;

/// All of `groups`, in order.
Options combine(std::initializer_list<Options> groups);

struct Arguments {
    std::vector<std::string> operands;
    std::map<std::string, std::vector<std::string>> options;
    Driver* driver = nullptr;        ///< who plays the games
    std::filesystem::path folder{};  ///< where strategies' files are; empty for the current one

    bool has(const std::string& name) const { return options.contains(name); }
    std::optional<std::string> text(const std::string& name) const;
    std::vector<std::string> list(const std::string& name) const;

    /// An InputError if both options are given.
    void exclude(const std::string& one, const std::string& other, std::string_view reason) const;
};

struct Command {
    std::string name;
    std::string operands;  ///< for the usage line
    std::string summary;
    Options options;
    std::vector<std::string> examples;  ///< each without the program's name
    std::function<int(const Arguments&)> run{};
    Plan (*plan)(const Arguments&) = nullptr;  ///< of a command that simulates

    /// Of one that an experiment may hold and that has no plan: refuses bad input, and returns what it would read.
    Resources (*check)(const Arguments&) = nullptr;
};

}  // namespace dicelab::cli
