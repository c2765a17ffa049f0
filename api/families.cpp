#include "api/families.h"

#include "strategies/registry.h"

namespace dicelab::api {
namespace {

const Family* find_family(std::string_view name) {
    for (const Family& family : all_families()) {
        if (family.name == name) return &family;
    }
    return nullptr;
}

const Ability* ability_of(const Family* family, const std::string& command) {
    return family != nullptr && family->abilities.contains(command) ? &family->abilities.at(command) : nullptr;
}

/// `gioul or gul-bara`: those with the command, and with the option if one is named.
std::string games_with(const std::string& command, const std::string& option = {}) {
    std::vector<std::string> names;
    for (const Game& game : all_games()) {
        const Ability* ability = ability_of(find_family(game.info().family), command);
        if (ability != nullptr && (option.empty() || find_option(ability->options, option) != nullptr))
            names.push_back(game.info().name);
    }
    const std::span<const std::string> but_last(names.data(), names.size() - 1);
    return but_last.empty() ? names.back() : join(but_last, ", ") + " or " + names.back();
}

}  // namespace

const Family* family_of(const Arguments& arguments) { return find_family(arguments.game().info().family); }

Options options_of_families(const std::string& command) {
    Options options;
    for (const Family& family : all_families()) {
        if (const Ability* ability = ability_of(&family, command)) options = combine({options, ability->options});
    }
    return options;
}

bool is_foreign_option(const Arguments& arguments, const std::string& option) {
    const std::string& command = arguments.command().name;
    if (find_option(options_of_families(command), option) == nullptr) return false;
    const Ability* own = ability_of(family_of(arguments), command);
    return own == nullptr || find_option(own->options, option) == nullptr;
}

Task prepare_by_family(const Arguments& arguments) {
    const std::string& command = arguments.command().name;
    const std::string& game = arguments.game().info().name;
    const Ability* ability = ability_of(family_of(arguments), command);
    if (ability == nullptr) throw InputError("{} takes {}, not {}", command, games_with(command), game).about("game");
    for (const auto& [option, texts] : arguments.options) {
        if (!is_foreign_option(arguments, option)) continue;
        const std::string remedy =
            ability->hint.empty() ? "it is for " + games_with(command, option) : "give " + ability->hint;
        throw InputError("--{} does not apply to {}; {}", option, game, remedy).about(option);
    }
    return ability->prepare(arguments);
}

}  // namespace dicelab::api
