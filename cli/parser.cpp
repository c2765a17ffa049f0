#include "cli/parser.h"

#include <CLI/CLI.hpp>

#include "base/errors.h"
#include "base/text.h"
#include "strategies/registry.h"

namespace dicelab::cli {
namespace {

using api::Command;
using api::Option;

constexpr std::size_t kHelpColumn = 28;

std::string flag_of(const Option& option) { return "--" + option.name; }

std::string names_of(const Option& option) { return (option.name == "output" ? "-o," : "") + flag_of(option); }

/// Operands are left to `remaining`, because CLI11 would take one in square brackets for a list.
void declare(const Command& command, CLI::App& app) {
    app.allow_extras();
    app.set_help_flag("-h,--help", "show this help");
    for (const Option& option : command.options) {
        if (option.is_flag()) {
            app.add_flag(names_of(option))->disable_flag_override();
        } else {
            app.add_option(names_of(option))->type_name(option.value)->allow_extra_args(false)->take_all();
        }
    }
}

/// A label may begin with a dash, as in `-5=threshold:5`.
bool looks_like_option(const std::string& word) {
    return word.starts_with("--") || (word.size() > 1 && word[0] == '-' && word.find('=') == std::string::npos);
}

/// Returns the words with the name of an option that takes several values repeated before each of its values.
std::vector<std::string> one_value_each(const Command& command, std::span<const std::string> words) {
    std::vector<std::string> all;
    const Option* open = nullptr;
    for (const std::string& word : words) {
        if (looks_like_option(word)) {
            open = word.starts_with("--") ? api::find_option(command.options, word.substr(2, word.find('=') - 2))
                                          : nullptr;
        } else if (open != nullptr && open->takes == Option::Takes::several && all.back() != flag_of(*open)) {
            all.push_back(flag_of(*open));
        }
        all.push_back(word);
    }
    return all;
}

/// `operands` are the words that no option has taken. One may name a game, of which `word` may be a rule.
void refuse_rule_as_option(std::span<const std::string> operands, const std::string& word) {
    const auto name = std::ranges::find_if(operands, [](const std::string& some) {
        return !looks_like_option(some) && (is_game_file(some) || find_name(some, game_names()));
    });
    if (name == operands.end()) return;
    Resources resources;
    const auto game = open_game(*name, resources);
    const std::size_t equals = word.find('=');
    const auto next = std::ranges::find(operands, word) + 1;
    for (const RuleSpec& rule : game->info().rules) {
        if ("--" + canonical_name(rule.name) != canonical_name(word.substr(0, equals))) continue;
        const std::string value = equals != std::string::npos                           ? word.substr(equals + 1)
                                  : next != operands.end() && !looks_like_option(*next) ? *next
                                                                                        : rule.default_value;
        throw InputError("{} is a rule of the game, and no option; write --rule {}={}", rule.name, rule.name,
                         printable(value));
    }
}

[[noreturn]] void refuse_option(const Command& command, std::span<const std::string> operands,
                                const std::string& word) {
    if (api::find_option(command.options, "rule") != nullptr) refuse_rule_as_option(operands, word);
    std::vector<std::string> flags;
    flags.reserve(command.options.size());
    for (const Option& option : command.options) flags.push_back(flag_of(option));
    throw InputError("{} has no option {}.{} See 'dicelab {} --help'", command.name, quote(word),
                     suggestion(word.substr(0, word.find('=')), flags), command.name);
}

}  // namespace

std::optional<api::Request> parse_request(const Command& command, std::span<const std::string> words) {
    CLI::App app;
    declare(command, app);
    const auto last_option = std::find(words.begin(), words.end(), "--");
    try {
        const std::vector<std::string> options = one_value_each(command, {words.begin(), last_option});
        app.parse(std::vector<std::string>(options.rbegin(), options.rend()));
    } catch (const CLI::CallForHelp&) {
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        throw InputError("{}. See 'dicelab {} --help'", printable(error.what()), command.name);
    }
    std::vector<std::string> operands = app.remaining();
    for (const std::string& word : operands) {
        if (looks_like_option(word)) refuse_option(command, operands, word);
    }
    if (last_option != words.end()) operands.insert(operands.end(), last_option + 1, words.end());
    api::Request request{command.name};
    if (command.operands == Command::Operands::inputs) {
        request.inputs = std::move(operands);
    } else if (!operands.empty()) {
        request.game = operands.front();
        request.strategies.assign(operands.begin() + 1, operands.end());
    }
    for (const Option& option : command.options) {
        const auto& values = app.get_option(flag_of(option))->results();
        if (!values.empty())
            request.options.emplace(option.name, option.is_flag() ? api::Value(true) : api::Value(values));
    }
    return request;
}

std::string command_help(const Command& command) {
    // The help is laid out here, since shell completion reads it and CLI11's own layout changes with its version.
    const auto line = [](const std::string& usage, std::string_view meaning) {
        return fmt::format("  {:<{}} {}\n", usage, kHelpColumn - 3, meaning);
    };
    std::string help =
        fmt::format("Usage: dicelab {} {} [OPTIONS]\n\n{}\n\nOptions:\n", command.name, command.usage, command.summary);
    help += line("-h,--help", "show this help");
    for (const Option& option : command.options) {
        const std::string default_value =
            option.default_value.empty() ? "" : fmt::format(" (default {})", option.default_value);
        help += line(names_of(option) + " " + option.value, option.help + default_value);
    }
    help += "\nExamples:\n";
    for (const std::string& example : command.examples) help += fmt::format("  dicelab {}\n", example);
    return help;
}

}  // namespace dicelab::cli
