#include "api/arguments.h"

#include "api/functions.h"
#include "api/options.h"
#include "base/output_file.h"
#include "strategies/registry.h"

namespace dicelab::api {

Arguments::Arguments(const Command& command, const Request& request, Call& call, std::filesystem::path folder,
                     std::string study)
    : game_name(request.game),
      strategies(request.strategies),
      inputs(request.inputs),
      command_(&command),
      call_(&call),
      study_(std::move(study)) {
    for (const auto& [name, value] : request.options)
        reading(name, [&, &key = name, &its = value] { take_option(key, its); });
    check_operands();
    resources_->guests = guests_of(request);
    resources_->guests.insert(call.frontend().guests.begin(), call.frontend().guests.end());
    resources_->files.folder = std::move(folder);
    resources_->files.before_reading = [&call](const std::filesystem::path& file) { call.claims.read(file); };
    // In an experiment, a missing bot should not come to light after hours of other studies.
    resources_->bots.are_found_at_once = !study_.empty();
    resources_->most_positions = given(kMostPositionsOption).value_or(resources_->most_positions);
    resources_->isa = call.machine.isa;
    resources_->bots.timeout = given(kBotTimeout).value_or(resources_->bots.timeout);
}

void Arguments::take_option(const std::string& name, const Value& value) {
    const Option* option = find_option(command_->options, name);
    if (option == nullptr) option = find_option(options_of_every_call(), name);
    if (option == nullptr) {
        std::vector<std::string> known;
        for (const Option& other : command_->options) known.push_back(other.name);
        throw InputError("{} has no option {}.{}", command_->name, quote(name), suggestion(name, known));
    }
    if (!value.is_set()) return;
    const std::vector<std::string>& texts = value.texts();
    if (option->is_flag() && !texts.empty()) throw InputError("--{} takes no value, not {}", name, quote(texts[0]));
    if (!option->is_flag() && option->takes != Option::Takes::table && texts.empty())
        throw InputError("--{} needs a value: {}", name, option->value);
    const auto change = std::adjacent_find(texts.begin(), texts.end(), std::not_equal_to());
    if (!option->repeats() && change != texts.end())
        throw InputError("--{} is given as both {} and {}; give it once", name, quote(change[0]), quote(change[1]));
    options[name] = texts;
}

void Arguments::check_operands() const {
    const std::string& name = command_->name;
    if (command_->operands == Command::Operands::inputs) {
        if (game_name.empty() && strategies.empty()) return;
        throw InputError("{} takes {} as inputs, and no game or strategy", name, command_->usage).about("game");
    }
    if (!inputs.empty()) throw InputError("{} takes a game, and no inputs", name).about("inputs");
    if (game_name.empty())
        throw InputError("name a game: {}, or a game file that ends in .lua", join(game_names(), ", ")).about("game");
    if (command_->operands == Command::Operands::game && !strategies.empty()) {
        throw InputError("{} takes only a game, not also {}. {}", name, quote(strategies[0]), command_->why_no_strategy)
            .about("strategies");
    }
}

const Game& Arguments::game() const {
    if (!game_) game_ = open_game(game_name, *resources_);
    return *game_;
}

std::vector<std::string> Arguments::list(const std::string& option) const {
    return has(option) ? options.at(option) : std::vector<std::string>{};
}

std::optional<std::string> Arguments::text(const std::string& option) const {
    const auto found = options.find(option);
    if (found == options.end() || found->second.empty()) return std::nullopt;
    return found->second.back();
}

std::string Arguments::locate(const std::string& path) const {
    return path == kStandardOutput || path.empty() ? path : (resources_->files.folder / path).string();
}

std::optional<std::string> Arguments::path(const std::string& option) const {
    const auto typed = text(option);
    return typed ? std::optional(locate(*typed)) : std::nullopt;
}

std::string Arguments::text_or_default(const std::string& option) const {
    if (auto typed = text(option)) return std::move(*typed);
    const Option* own = find_option(command_->options, option);
    if (own == nullptr || own->default_value.empty()) throw std::logic_error("there is no default for --" + option);
    return own->default_value;
}

void Arguments::exclude(const std::string& one, const std::string& other, std::string_view reason) const {
    if (has(one) && has(other)) throw InputError("--{} cannot be used with --{}: {}", one, other, reason).about(one);
}

void Arguments::pass_on_warnings() const {
    call_->warn(resources_->warnings.all());
    resources_->warnings.clear();
    for (const std::string& note : resources_->notes.all()) call_->tell(note);
    resources_->notes.clear();
}

}  // namespace dicelab::api
