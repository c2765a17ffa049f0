#include "api/option.h"

#include <algorithm>

namespace dicelab::api {

Options combine(std::initializer_list<Options> groups) {
    Options all;
    for (const Options& group : groups) {
        for (const Option& option : group) {
            if (find_option(all, option.name) == nullptr) all.push_back(option);
        }
    }
    return all;
}

const Option* find_option(const Options& options, std::string_view name) {
    const auto found =
        std::find_if(options.begin(), options.end(), [&](const Option& one) { return one.name == name; });
    return found == options.end() ? nullptr : &*found;
}

}  // namespace dicelab::api
