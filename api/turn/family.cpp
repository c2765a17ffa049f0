#include "api/turn/family.h"

#include "api/options.h"
#include "strategies/turn/asking.h"
#include "strategies/turn/definition.h"

namespace dicelab::api {
namespace {

std::string describe_graph(const Arguments& arguments) {
    const auto rules = turn::rules_of(arguments.game().info(), read_rules(arguments), arguments.resources());
    const turn::Graph& graph = *rules->graph;
    const turn::Node& opening = graph.nodes[turn::Graph::kOpening];
    std::size_t rolls = 0;
    for (const turn::Node& node : graph.nodes) rolls += node.wordings.size();
    const auto counted = [](std::size_t count, std::string_view one, std::string_view many) {
        return fmt::format("{} {}", with_commas(count), count == 1 ? one : many);
    };
    std::string text = fmt::format("A turn remembers: {}\n",
                                   graph.memory_names.empty()
                                       ? "nothing"
                                       : turn::memory_text(graph.memory_names, opening.memory) + " when it opens");
    text += fmt::format("Turn graph: {}, {}, {}\n", counted(graph.nodes.size(), "kind of turn", "kinds of turn"),
                        counted(rolls, "roll", "rolls"),
                        counted(graph.offers.size(), "list of choices", "lists of choices"));
    text += fmt::format("The opening's bust_chance: {:.6f}\n", opening.bust_chance);
    const turn::WordNumbers numbers(graph);
    if (numbers.words.empty()) return text;
    std::vector<std::string> pairs;
    for (const std::string& word : numbers.words) pairs.push_back(fmt::format("{}={}", word, numbers.number_of(word)));
    return text + fmt::format("Words as a plugin gets them: {}\n", join(pairs, " "));
}

}  // namespace

Family turn_family() {
    return {.name = turn::kFamily,
            .abilities = {{"advise", turn_advice()},
                          {"play", turn_play()},
                          {"report", turn_report()},
                          {"review", turn_review()},
                          {"solve", turn_solving()}},
            .describe = describe_graph};
}

}  // namespace dicelab::api
