// Arguments are a request as its command reads it.
#pragma once

#include "api/call.h"
#include "api/command.h"
#include "base/text.h"

namespace dicelab::api {

/// Copies share their resources, so that no file is read twice. Every InputError from here names its field.
class Arguments {
  public:
    /// Throws an InputError if the command does not take what the request holds. `study` is its name in an experiment.
    Arguments(const Command& command, const Request& request, Call& call, std::filesystem::path folder,
              std::string study = {});

    std::string game_name;
    std::vector<std::string> strategies;
    std::vector<std::string> inputs;
    /// These are the options that were given. A flag has no texts.
    std::map<std::string, std::vector<std::string>> options;

    const Command& command() const { return *command_; }
    Call& call() const { return *call_; }
    const std::string& study() const { return study_; }
    Resources& resources() const { return *resources_; }
    /// Returns the game. A game file is read at the first call.
    const Game& game() const;

    bool has(const std::string& option) const { return options.contains(option); }
    std::vector<std::string> list(const std::string& option) const;
    /// Returns the option's text as it was given, or nothing if it has none.
    std::optional<std::string> text(const std::string& option) const;
    /// Turns a path as it was typed into one that can be opened from the process's own folder.
    std::string locate(const std::string& path) const;
    std::optional<std::string> path(const std::string& option) const;

    /// Returns what `parse` makes of the option's text, or else of its default. This is for a value that only the game
    /// or other options can tell to be right.
    template <class Parse>
    auto read(const std::string& option, Parse parse) const {
        const std::string typed = text_or_default(option);
        return reading(option, [&] { return parse(typed); });
    }
    /// Returns the option's value, or else its default.
    template <class Type>
    Type operator[](const Typed<Type>& option) const {
        return read(option.name, [&](const std::string& typed) { return option.parse("--" + option.name, typed); });
    }

    /// Returns the option's value, if one was given.
    template <class Type>
    std::optional<Type> given(const Typed<Type>& option) const {
        return has(option.name) ? std::optional((*this)[option]) : std::nullopt;
    }

    /// Throws an InputError if both options are given.
    void exclude(const std::string& one, const std::string& other, std::string_view reason) const;

    /// Hands the caller the warnings that have gathered in the resources.
    void pass_on_warnings() const;

  private:
    void take_option(const std::string& name, const Value& value);
    void check_operands() const;
    std::string text_or_default(const std::string& option) const;

    const Command* command_;
    Call* call_;
    std::string study_;
    std::shared_ptr<Resources> resources_ = std::make_shared<Resources>();
    mutable std::shared_ptr<const Game> game_;  // This keeps the game alive after the resources' cache is cleared.
};

}  // namespace dicelab::api
