#include "api/turn/family.h"

#include "api/options.h"
#include "sim/turn/state.h"
#include "strategies/turn/asking.h"
#include "strategies/turn/definition.h"

namespace dicelab::api {
namespace {

/// Names the moves that are most often run in Lua, in random play with a referee that has learnt what it can.
std::string describe_moves(const turn::Rules& rules, int players) {
    constexpr std::uint32_t kMoves = 30'000;
    constexpr std::size_t kMostNamed = 3;
    const turn::Referee& referee = rules.lasting->referee(players);
    const std::vector<turn::MoveSource>& moves = rules.graph->moves;
    const auto count_runs = [&] {
        std::map<std::string, std::uint64_t> runs;
        for (std::size_t move = 0; move < moves.size(); ++move)
            runs[moves[move].name] += referee.runs_of_move(static_cast<std::int32_t>(move));
        return runs;
    };
    std::map<std::string, std::uint64_t> before;
    std::uint32_t made = 0;
    turn::play_at_random(turn::first_state_of(rules, players), 2 * kMoves, [&](const turn::State& /*state*/) {
        if (++made == kMoves) before = count_runs();
    });
    std::vector<std::pair<std::uint64_t, std::string>> costs;
    for (const auto& [name, runs] : count_runs()) costs.emplace_back(runs - before[name], name);
    std::ranges::sort(costs, std::greater());
    std::vector<std::string> named;
    for (const auto& [runs, name] : std::span(costs).first(std::min(kMostNamed, costs.size()))) {
        if (const std::uint64_t rate = 2000 * runs / kMoves; rate > 0)
            named.push_back(fmt::format("{} ({})", quote(name), rate));
    }
    return fmt::format(
        "A position for {} has {} numbers.\nMoves that cost most, with their runs in Lua for 1,000 random rolls: {}\n",
        players, rules.lasting->layout.size(players), named.empty() ? "none" : join(named, ", "));
}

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
    text += rules->lasting ? describe_moves(*rules, arguments.game().info().usual_players())
                           : fmt::format("The opening's bust_chance: {:.6f}\n", opening.bust_chance);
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
    std::unique_ptr<Training> read_training(const Arguments& arguments) const override {
        return read_turn_training(arguments);
    }

    std::string describe_game(const Arguments& arguments) const override { return describe_graph(arguments); }
};

}  // namespace

const Family& turn_family() {
    static const TurnFamily family(
        {.name = turn::kFamily,
         .usual_opponent = "",
         .games_of_report = 400'000,
         .games_of_review = 10'000,
         .additions = {
             {"advise", {turn_question_options(), nullptr, "what the turn holds, with --points, --memory and --roll"}},
             {"train", {turn_training_options(), nullptr, "--effort for how long it learns"}},
             {"solve",
              {{table_option("policy", "write the optimal policy, or the best response, as a table"),
                {"best-response", "STRATEGY", "find the play that beats this strategy most often"},
                repeatable("slice", "NAME=VALUE", "write only this part of the policy, to draw; repeatable")}}}}});
    return family;
}

}  // namespace dicelab::api
