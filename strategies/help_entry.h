#pragma once

#include <span>
#include <string>
#include <vector>

namespace dicelab {

/// Describes something that a user can name, as `dicelab list` shows it.
struct HelpEntry {
    std::string name;
    std::string meaning;
};

inline std::vector<std::string> names_of(std::span<const HelpEntry> topics) {
    std::vector<std::string> names;
    for (const HelpEntry& topic : topics) names.push_back(topic.name);
    return names;
}

}  // namespace dicelab
