// The three ways in which work ends early. The command line gives each its own exit code.
#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

namespace dicelab {

/// What the user gave is wrong. The message names the value, the cause and what would be accepted.
class InputError : public std::runtime_error {
  public:
    template <class... Args>
    explicit InputError(fmt::format_string<Args...> message, Args&&... args)
        : std::runtime_error(fmt::format(message, std::forward<Args>(args)...)) {}
};

/// The input was right, but the work failed.
class RunError : public std::runtime_error {
  public:
    template <class... Args>
    explicit RunError(fmt::format_string<Args...> message, Args&&... args)
        : std::runtime_error(fmt::format(message, std::forward<Args>(args)...)) {}
};

class Interrupted : public std::runtime_error {
  public:
    Interrupted() : std::runtime_error("interrupted") {}
};

}  // namespace dicelab
