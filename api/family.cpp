// This is the one place in this layer that names the families.
#include "api/family.h"

#include "api/gioul/family.h"
#include "api/turn/family.h"
#include "strategies/registry.h"

namespace dicelab::api {
namespace {

std::array<const Family*, 2> all_families() { return {&turn_family(), &gioul_family()}; }

const Family& family_of(const Game& game) {
    const auto all = all_families();
    return **std::find_if(all.begin(), all.end(),
                          [&](const Family* one) { return one->facts.name == game.info().family; });
}

Additions additions(const Family& family, const std::string& command) {
    return family.facts.additions.contains(command) ? family.facts.additions.at(command) : Additions{};
}

/// Lists the games whose own work for the command passes the test, as in `gioul or gul-bara`.
template <class Test>
std::string games_with(const std::string& command, Test test) {
    std::vector<std::string> names;
    for (const Game& game : all_games()) {
        if (test(additions(family_of(game), command))) names.push_back(game.info().name);
    }
    const std::span<const std::string> but_last(names.data(), names.size() - 1);
    return but_last.empty() ? names.back() : join(but_last, ", ") + " or " + names.back();
}

}  // namespace

const Family& family_of(const Arguments& arguments) { return family_of(arguments.game()); }

Options options_of_families(const std::string& command) {
    Options options;
    for (const Family* family : all_families()) options = combine({options, additions(*family, command).options});
    return options;
}

bool is_foreign_option(const Arguments& arguments, const std::string& option) {
    const std::string& command = arguments.command().name;
    return find_option(options_of_families(command), option) != nullptr &&
           find_option(additions(family_of(arguments), command).options, option) == nullptr;
}

Task prepare_for_family(const Arguments& arguments, Task (*common)(const Arguments&)) {
    const std::string& command = arguments.command().name;
    const std::string& game = arguments.game().info().name;
    const Additions own = additions(family_of(arguments), command);
    if (common == nullptr && own.prepare == nullptr) {
        const auto has_command = [](const Additions& work) { return work.prepare != nullptr; };
        throw InputError("{} takes {}, not {}", command, games_with(command, has_command), game).about("game");
    }
    for (const auto& given : arguments.options) {
        const std::string& option = given.first;
        if (!is_foreign_option(arguments, option)) continue;
        const auto takes_it = [&](const Additions& work) { return find_option(work.options, option) != nullptr; };
        const std::string remedy = own.hint.empty() ? "it is for " + games_with(command, takes_it) : "give " + own.hint;
        throw InputError("--{} does not apply to {}; {}", option, game, remedy).about(option);
    }
    if (common == nullptr) return own.prepare(arguments);
    if (own.prepare != nullptr) {
        if (Task task = own.prepare(arguments)) return task;
    }
    return common(arguments);
}

}  // namespace dicelab::api
