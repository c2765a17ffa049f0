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

class TurnFamily final : public Family {
  public:
    using Family::Family;

    std::unique_ptr<Question> read_question(const Arguments& arguments) const override {
        return read_turn_question(arguments);
    }
    std::string describe_game(const Arguments& arguments) const override { return describe_graph(arguments); }
};

}  // namespace

const Family& turn_family() {
    static const TurnFamily family(
        {.name = turn::kFamily,
         .usual_opponent = "optimal",
         .games_of_report = 400'000,
         .games_of_review = 10'000,
         .additions = {
             {"advise", {turn_question_options(), nullptr, "what the turn holds, with --points, --memory and --roll"}},
             {"solve",
              {{table_option("policy", "write the optimal policy, or the best response, as a table"),
                {"best-response", "STRATEGY", "find the play that beats this strategy most often"},
                repeatable("slice", "NAME=VALUE", "write only this part of the policy, to draw; repeatable")}}}}});
    return family;
}

}  // namespace dicelab::api
