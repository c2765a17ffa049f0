// The commands are written once for all games. This is what they ask of a game's family.
#pragma once

#include "analysis/family.h"
#include "analysis/tuning/search_space.h"
#include "api/advise/question.h"
#include "api/arguments.h"
#include "api/train/training.h"

namespace dicelab::api {

/// This is what a family adds to one command.
struct Additions {
    Options options{};  ///< Other families do not take these.

    /// If this is set, it gets each request first. It returns no task for one that the common command is to carry out.
    Task (*prepare)(const Arguments&) = nullptr;
    std::string hint{};  ///< This says what to give in place of another family's option.
};

class Family {
  public:
    struct Facts {
        std::string_view name;
        /// It sits in `play` and `review` if nobody is named. If it is empty, the variant's strongest player does.
        std::string usual_opponent;
        std::uint64_t games_of_report;
        std::uint64_t games_of_review;
        std::map<std::string, Additions> additions;  ///< The keys are the names of commands.
    };

    explicit Family(Facts its_facts) : facts(std::move(its_facts)) {}
    virtual ~Family() = default;

    const Facts facts;

    const FamilyAnalysis& analysis() const { return analysis_of(facts.name); }

    /// Reads the decisions that `advise` is asked about.
    virtual std::unique_ptr<Question> read_question(const Arguments& arguments) const = 0;

    /// Reads what `train` is to learn.
    virtual std::unique_ptr<Training> read_training(const Arguments& arguments) const = 0;

    /// Returns the search space of a strategy's own weights, or null if it has none.
    virtual std::unique_ptr<SearchSpace> weight_space(const Entrant& /*entrant*/,
                                                      const Arguments& /*arguments*/) const {
        return nullptr;
    }

    /// Returns sentences that say what these values of the rules mean.
    virtual std::vector<std::string> rules_in_words(const GameInfo& game, const RuleValues& values) const = 0;

    /// Returns the lines of `list` that are known only under given rules.
    virtual std::string describe_game(const Arguments& /*arguments*/) const { return {}; }
};

const Family& family_of(const Arguments& arguments);

/// Returns what all families add to the options of a command.
Options options_of_families(const std::string& command);

/// Returns whether only other families than the game's take this option.
bool is_foreign_option(const Arguments& arguments, const std::string& option);

/// Refuses foreign options. Then it returns the task of the game's family if that has one, or else that of `common`.
Task prepare_for_family(const Arguments& arguments, Task (*common)(const Arguments&));

/// Prepares a command that `Work` carries out for all games.
template <class Work>
Task prepare_for_all(const Arguments& arguments) {
    return prepare_for_family(arguments, prepare_as<Work>);
}

/// Prepares a command that only some families have.
inline Task prepare_for_some(const Arguments& arguments) { return prepare_for_family(arguments, nullptr); }

}  // namespace dicelab::api
