// What a family of games can do besides being played. No other generic file knows one from another.
#pragma once

#include "analysis/tuning/search_space.h"
#include "api/arguments.h"

namespace dicelab::api {

/// One command, as a family carries it out.
struct Ability {
    Options options;  ///< those that not every family takes
    Task (*prepare)(const Arguments&);
    std::string hint{};  ///< what to give in place of another family's option
};

struct Family {
    std::string_view name;
    std::map<std::string, Ability> abilities;  ///< by command
    /// The search space of a strategy's own weights; null for a strategy that has none.
    std::unique_ptr<SearchSpace> (*weights)(const Entrant&, const Arguments&) = nullptr;
    /// For `list`: what is known of a game only under given rules.
    std::string (*describe)(const Arguments&) = nullptr;
};

const std::vector<Family>& all_families();

/// That of the game. Null if it has none.
const Family* family_of(const Arguments& arguments);

/// What all families add to a command.
Options options_of_families(const std::string& command);

/// Whether only other families than the game's take this option.
bool is_foreign_option(const Arguments& arguments, const std::string& option);

/// An InputError if the game's family lacks the command, or an option is foreign.
Task prepare_by_family(const Arguments& arguments);

}  // namespace dicelab::api
