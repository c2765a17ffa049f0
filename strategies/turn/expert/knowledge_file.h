// This file reads and writes the networks of turn games. The cache keeps an expert in the same form.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "strategies/sealed_file.h"
#include "strategies/turn/expert/knowledge.h"

namespace dicelab::turn {

inline constexpr std::size_t kLargestKnowledgeFile = std::size_t{512} << 20;

/// `source` is the text of the game file.
std::string to_bytes(const Knowledge& knowledge, std::string_view source);

/// Throws an InputError with `name` and the cause unless the bytes are a whole network that fits these rules and
/// players. It warns if that was learned for other rules, and then leaves out its yardsticks.
std::shared_ptr<const Knowledge> parse_knowledge(const std::string& name, std::string_view bytes,
                                                 const std::shared_ptr<const Rules>& rules, int players,
                                                 std::string_view source, Resources& resources);

/// These write and read what knowledge has from its games besides the network: their count, and the tactics.
void write_experience(const Knowledge& knowledge, BodyWriter& body);
void read_experience(BodyReader& body, Knowledge& knowledge);

}  // namespace dicelab::turn
