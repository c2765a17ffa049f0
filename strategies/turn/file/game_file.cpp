#include "strategies/turn/file/game_file.h"

#include "base/supervision.h"
#include "base/text.h"
#include "sim/turn/rules.h"
#include "strategies/turn/file/lasting_file.h"

namespace dicelab::turn {
namespace {

/// Any new name declares a rule, so a misspelt common one would pass in silence.
std::vector<std::string> find_unused_rules(const GameFile& file, std::span<const RuleSpec> specs) {
    std::vector<std::string> common;
    for (const RuleSpec& spec : common_rule_specs()) common.push_back(spec.name);
    const std::string text = canonical_name(file.text);
    std::vector<std::string> warnings;
    for (const RuleSpec& spec : specs.subspan(common.size())) {
        if (text.find(spec.name) != text.rfind(spec.name)) continue;
        warnings.push_back(fmt::format("{} declares the rule {} and never uses it.{}", printable(file.name), spec.name,
                                       suggestion(spec.name, common)));
    }
    return warnings;
}

}  // namespace

InputError to_input_error(const GameFile& file, const Mistake& mistake, const std::string& question) {
    const auto lines = split(file.text, "\n");
    const bool has_line = mistake.line > 0 && std::cmp_less_equal(mistake.line, lines.size());
    const bool is_syntax = std::string_view(mistake.what()).find(" near ") != std::string_view::npos;
    const std::string odd = has_line && is_syntax ? describe_lookalike(lines[mistake.line - 1]) : "";
    return InputError("{}{}: {}{}{}", printable(file.name), has_line ? fmt::format(", line {}", mistake.line) : "",
                      mistake.what(), odd.empty() ? "" : "; the line has " + odd,
                      question.empty() ? "" : "\n  " + question + ".")
        .about("game");
}

Outline read_outline(const GameFile& file) {
    try {
        const Rulebook book(file.text, nullptr);
        return {book.summary(),
                book.rules().specs(),
                book.memory_names(),
                book.declared().layout,
                book.declared().least_players,
                book.declared().most_players,
                book.declared().is_declared};
    } catch (const Mistake& mistake) {
        throw to_input_error(file, mistake);
    }
}

BuiltGraph build_graph(const GameFile& file, const RuleValues& values) {
    std::unique_ptr<GraphBuilder> builder;
    try {
        builder = std::make_unique<GraphBuilder>(file.text, values);
        builder->build();
        const Rulebook& book = builder->book();
        // A move may read any rule later on.
        BuiltGraph built{builder->graph(), builder->is_lasting() || book.rules().was_common_rule_read(),
                         find_unused_rules(file, book.rules().specs()), book.has_measured_gaps()};
        for (const std::string& line : book.printed()) built.warnings.push_back(printable(file.name) + ", " + line);
        for (const std::string& doubt : book.doubts(file.text))
            built.warnings.push_back(printable(file.name) + " " + doubt);
        if (builder->is_lasting()) built.lasting = make_lasting(file, std::move(builder));
        return built;
    } catch (const Mistake& mistake) {
        throw to_input_error(file, mistake, builder ? builder->question() : "");
    }
}

}  // namespace dicelab::turn
