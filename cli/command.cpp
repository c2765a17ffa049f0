#include "cli/command.h"

#include "sim/errors.h"

namespace dicelab::cli {

Options combine(std::initializer_list<Options> groups) {
    Options all;
    for (const Options& group : groups) all.insert(all.end(), group.begin(), group.end());
    return all;
}

std::optional<std::string> Arguments::text(const std::string& name) const {
    return has(name) ? std::optional(options.at(name).back()) : std::nullopt;
}

std::vector<std::string> Arguments::list(const std::string& name) const {
    return has(name) ? options.at(name) : std::vector<std::string>{};
}

void Arguments::exclude(const std::string& one, const std::string& other, std::string_view reason) const {
    if (has(one) && has(other)) throw InputError("--{} cannot be used with --{}: {}", one, other, reason);
}

}  // namespace dicelab::cli
