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

std::string describe_ending(const RuleValues& values) {
    const std::string best = values["winner"] != 0 ? "the lowest score wins" : "the highest score wins";
    const auto ending = static_cast<turn::Ending>(values["ending"]);
    const std::string target = with_commas(values["target"]);
    if (const int rounds = values["rounds"]; rounds > 0)
        return fmt::format("The game lasts {} round{}, and {}.", rounds, rounds == 1 ? "" : "s", best);
    if (ending == turn::Ending::finish) return "The game goes on until a move finishes it.";
    if (ending == turn::Ending::at_once) return fmt::format("The first to reach {} points wins.", target);
    return fmt::format("Once somebody has {} points, {}, and {}.", target,
                       ending == turn::Ending::round ? "the round is played out" : "everybody else has one more turn",
                       best);
}

std::vector<std::string> describe_rules(const GameInfo& game, const RuleValues& values) {
    constexpr std::array kTies{"Leaders who are level play on.", "Leaders who are level share the win.",
                               "Of leaders who are level, the earlier one wins."};
    std::vector<std::string> sentences{describe_ending(values)};
    const auto ending = static_cast<turn::Ending>(values["ending"]);
    if (values["rounds"] > 0 || ending == turn::Ending::round || ending == turn::Ending::last_turn)
        sentences.emplace_back(kTies.at(values["ties"]));
    if (values["overshoot"] != 0 && values["rounds"] == 0) sentences.emplace_back("Nobody may pass the target.");
    if (values["least-bank"] > 0)
        sentences.push_back(fmt::format("A turn must bank at least {} points.", values["least-bank"]));
    if (values["first-bank"] > 0)
        sentences.push_back(fmt::format("A player's first score must be at least {} points.", values["first-bank"]));
    for (const RuleSpec& spec : game.rules) {
        if (std::ranges::count(turn::common_rule_specs(), spec.name, &RuleSpec::name) > 0) continue;
        std::string name = printable(replaced(canonical_name(spec.name), "-", " "));
        name[0] = static_cast<char>(std::toupper(name[0]));
        const int value = values[spec.name];
        // Of a file's own rule, the help can only point to the source.
        const bool is_explained = !spec.choices.empty() && spec.meaning.find("--source") == std::string::npos;
        const std::string text = spec.choices.empty()           ? std::to_string(value)
                                 : spec.choices == kFlagChoices ? (value != 0 ? "yes" : "no")
                                                                : replaced(spec.choices[value], "-", " ");
        sentences.push_back(
            fmt::format("{}: {}{}.", name, printable(text), is_explained ? " (" + spec.meaning + ")" : ""));
    }
    return sentences;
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

    std::vector<std::string> rules_in_words(const GameInfo& game, const RuleValues& values) const override {
        return describe_rules(game, values);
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
