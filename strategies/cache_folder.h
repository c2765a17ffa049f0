// The cache keeps on the disk what took long to work out: a solution, an expert or a turn graph, all called solutions
// here. docs/game-files.md says where. It can only save time: whatever goes wrong with it, the solution is worked out.
#pragma once

#include <cstring>
#include <optional>
#include <string>
#include <string_view>

#include "base/errors.h"

namespace dicelab {

inline constexpr double kLeastSecondsKept = 0.5;
inline constexpr std::size_t kLargestEntry = std::size_t{1} << 29;

/// Returns a digest of the sources that make what is cached. cmake/game-files.cmake writes the definition.
std::string_view solver_revision();

bool has_cache();

/// `problem` is a line that names all that a solution rests on. Returns nothing unless its entry is whole.
std::optional<std::string> recall_from_cache(const std::string& problem);
void keep_in_cache(const std::string& problem, std::string_view solution);

template <class Plain>
void put_bytes(std::string& bytes, const Plain& value) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

template <class Plain>
Plain take_bytes(std::string_view& bytes) {
    if (bytes.size() < sizeof(Plain)) throw InputError("it is cut short");
    Plain value;
    std::memcpy(&value, bytes.data(), sizeof value);
    bytes.remove_prefix(sizeof value);
    return value;
}

}  // namespace dicelab
