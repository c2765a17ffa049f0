// This file defines the three ways in which work ends early, each with an exit code of its own, and the warnings that
// let it go on.
#pragma once

#include <fmt/format.h>

#include <set>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace dicelab {

/// An InputError says that what the user gave is wrong. The message names the value, the cause and what would be
/// accepted.
class InputError : public std::runtime_error {
  public:
    template <class... Args>
    explicit InputError(fmt::format_string<Args...> message, Args&&... args)
        : std::runtime_error(fmt::format(message, std::forward<Args>(args)...)) {}

    /// Returns the option that the error is about, or `game` or `strategies`. It is empty if that is not known.
    const std::string& field() const { return field_; }

    /// Names the field, unless it has a name. The first to name it is the nearest to the cause.
    InputError& about(std::string_view field) {
        if (field_.empty()) field_ = field;
        return *this;
    }

  private:
    std::string field_;
};

/// Calls `read`, and marks any InputError from it as being about `field`.
template <class Read>
decltype(auto) reading(std::string_view field, Read read) {
    try {
        return read();
    } catch (InputError& error) {
        error.about(field);
        throw;
    }
}

/// A RunError says that the input was right, but the work failed.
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

class Warnings {
  public:
    /// Adds a warning, unless the same one was added before.
    void add(const std::string& warning) {
        if (seen_.insert(warning).second) warnings_.push_back(warning);
    }

    const std::vector<std::string>& all() const { return warnings_; }
    void clear() { *this = {}; }

  private:
    std::vector<std::string> warnings_;
    std::set<std::string> seen_;
};

}  // namespace dicelab
