// A command as plain data.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "analysis/plan.h"

namespace dicelab::api {

class Arguments;

struct Option {
    enum class Takes : std::uint8_t {
        value,    ///< or nothing, if `value` has no name
        values,   ///< it may be repeated
        several,  ///< the same, and on a command line the words that follow are values too
        table,    ///< the file for a table, or only to be set
        file,     ///< the file for something else that is written
    };

    std::string name;   ///< without the dashes
    std::string value;  ///< what to call its value in the help; empty for a flag
    std::string help;
    /// The default, as it would be typed; empty if there is none, or it rests on other options.
    std::string default_value{};
    Takes takes = Takes::value;

    bool is_flag() const { return value.empty(); }
    bool repeats() const { return takes == Takes::values || takes == Takes::several; }
    bool is_written() const { return takes == Takes::table || takes == Takes::file; }
};

inline Option repeatable(std::string name, std::string value, std::string help) {
    return {std::move(name), std::move(value), std::move(help), "", Option::Takes::values};
}

inline Option table_option(std::string name, std::string help) {
    return {std::move(name), "FILE", std::move(help), "", Option::Takes::table};
}

using Options = std::vector<Option>;

/// All of `groups`, in order. Of two with one name, the first stands.
Options combine(std::initializer_list<Options> groups);

/// Null if there is none of that name.
const Option* find_option(const Options& options, std::string_view name);

/// Work whose input has been checked in full, so that an experiment can refuse a whole file before it begins.
using Task = std::function<void()>;

/// For a class that checks when it is made, and then has `run`.
template <class Work>
Task prepare_as(const Arguments& arguments) {
    return [work = std::make_shared<Work>(arguments)] { work->run(); };
}

struct Command {
    enum class Operands : std::uint8_t { game, game_and_strategies, inputs };

    std::string name;
    Operands operands;
    std::string usage;  ///< of the operands
    std::string summary;
    Options options;
    std::vector<std::string> examples;  ///< each without the program's name
    Task (*prepare)(const Arguments&) = nullptr;
    Plan (*plan)(const Arguments&) = nullptr;  ///< of a command that simulates
    std::string why_no_strategy = "A value with spaces needs quotes";
};

}  // namespace dicelab::api
