// A command as plain data.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "analysis/plan.h"
#include "api/option.h"

namespace dicelab::api {

class Arguments;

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
