// A command is described as plain data.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "analysis/plan.h"
#include "api/option.h"

namespace dicelab::api {

class Arguments;

/// A task is work whose input has been checked in full, so that an experiment can refuse a whole file before it begins.
using Task = std::function<void()>;

/// Makes a task from a class that checks its input in its constructor and does the work in `run`.
template <class Work>
Task prepare_as(const Arguments& arguments) {
    return [work = std::make_shared<Work>(arguments)] { work->run(); };
}

struct Command {
    enum class Operands : std::uint8_t { game, game_and_strategies, inputs };

    std::string name;
    Operands operands;
    std::string usage;  ///< The help shows the operands in this way.
    std::string summary;
    Options options;
    std::vector<std::string> examples;  ///< Each leaves out the program's name.
    Task (*prepare)(const Arguments&) = nullptr;
    Plan (*plan)(const Arguments&) = nullptr;  ///< Only a command that simulates has this.
    std::string why_no_strategy = "A value with spaces needs quotes";
};

}  // namespace dicelab::api
