// This file reads and writes networks, and gives the two that are built in.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "strategies/gioul/expert/network.h"

namespace dicelab::gioul {

std::string to_bytes(const Network& network);

/// Throws an InputError with `name` and the cause unless `bytes` are a whole, undamaged network of this format version.
std::shared_ptr<const Network> parse_network(const std::string& name, std::string_view bytes,
                                             bool is_of_expert = false);

std::shared_ptr<const Network> load_network(const std::string& path);

/// Returns the network of `gioul` or of `gul-bara`, whichever has this direction, since no other rule changes the game
/// as much. It is unpacked when first asked for.
std::shared_ptr<const Network> built_in_network(Direction direction);

}  // namespace dicelab::gioul
