// This file turns the text of a game file into its turn graph. A mistake in it is an InputError with the line and the
// question.
#pragma once

#include <memory>

#include "base/errors.h"
#include "sim/rule_values.h"
#include "sim/turn/referee.h"

namespace dicelab::turn {

inline constexpr std::size_t kLargestGameFile = std::size_t{1} << 20;

struct GameFile {
    std::string name;  ///< Messages use this name.
    std::string_view text;
};

/// An outline is what a file says without being asked about any roll.
struct Outline {
    std::string summary;
    std::vector<RuleSpec> rules;  ///< The common ones come first.
    std::vector<std::string> memory_names;
    Layout layout;
    int least_players;
    int most_players;
    bool has_sheets;
};

struct BuiltGraph {
    std::shared_ptr<const Graph> graph;
    bool rests_on_common_rules = false;
    std::vector<std::string> warnings;
    bool measures_gaps = false;                ///< The file took the length of a list with gaps.
    std::shared_ptr<const Lasting> lasting{};  ///< This is null if only the score lasts.
};

class Mistake;

/// Adds the file and the line to a mistake. `question` is a sentence that says what the file was asked.
InputError to_input_error(const GameFile& file, const Mistake& mistake, const std::string& question = {});

Outline read_outline(const GameFile& file);

/// Asks the file about every kind of turn and every roll.
BuiltGraph build_graph(const GameFile& file, const RuleValues& values);

}  // namespace dicelab::turn
