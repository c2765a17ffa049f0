#include "strategies/expert_settings.h"

#include "base/errors.h"
#include "base/text.h"

namespace dicelab {

Settings parse_settings(std::string_view text, const std::string& typed, const std::vector<std::string>& names,
                        std::string_view example) {
    Settings settings;
    for (const std::string_view piece : split(text, ",")) {
        const std::size_t equals = piece.find('=');
        if (equals == std::string_view::npos) {
            throw InputError("{} in {} is not a setting. Write NAME=VALUE, such as {}; the names are: {}", quote(piece),
                             quote(typed), example, join(names, ", "));
        }
        const std::string& name = names[require_name("setting", trim(piece.substr(0, equals)), names)];
        if (!settings.emplace(name, trim(piece.substr(equals + 1))).second) {
            throw InputError("{} sets {} twice; give it once", quote(typed), name);
        }
    }
    return settings;
}

double parse_level(const std::string& what, const std::string& text) {
    const std::optional<double> level = to_real(text);
    if (!level || *level < 1 || *level > kLevels)
        throw InputError("{} must be a number from 1 to {}, not {}", what, kLevels, quote(text));
    return *level;
}

double parse_effort(const std::string& what, const std::string& text) {
    constexpr double kLeast = 0.01;
    constexpr double kMost = 1000;
    const std::optional<double> effort = to_real(text);
    if (!effort || *effort < kLeast || *effort > kMost)
        throw InputError("{} must be a number from {} to {}, not {}", what, kLeast, kMost, quote(text));
    return *effort;
}

/// A file's name may hold commas too, so the settings begin at the last comma before an equals sign.
NetworkArguments::NetworkArguments(const Entrant& entrant) {
    const std::string& text = entrant.required_arguments("network:mine.net");
    const std::size_t equals = text.find('=', text.find(',', text.rfind('/') + 1));
    const std::size_t comma = equals == std::string::npos ? equals : text.rfind(',', equals);
    path = text.substr(0, comma);
    if (comma != std::string::npos) settings = text.substr(comma + 1);
}

}  // namespace dicelab
