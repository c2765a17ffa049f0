#include "api/turn/question.h"

#include "api/options.h"
#include "sim/turn/endless.h"
#include "strategies/turn/definition.h"
#include "strategies/turn/table_columns.h"

namespace dicelab::api {
namespace {

turn::Standing read_standing(const Arguments& arguments, const turn::Rules& rules) {
    const auto from = arguments.text("from");
    const int players = arguments.has("players") ? read_players(arguments)
                        : from                   ? static_cast<int>(split(*from, ",").size())
                                                 : 2;
    const turn::Standing standing = turn::start_of(rules, {rules.game, {}, {}, from, read_turn(arguments)}, players);
    reading("rule", [&] { turn::require_an_end(rules, standing); });
    return standing;
}

/// Whatever is not given is as when the turn opens.
std::uint32_t find_node(const turn::Graph& graph, const std::vector<std::string>& assignments) {
    std::vector<int> memory = graph.nodes[turn::Graph::kOpening].memory;
    for (const std::string& text : assignments) {
        if (memory.empty()) throw InputError("a turn of this game remembers nothing; leave out --memory");
        const bool has_several = std::count(text.begin(), text.end(), '=') > 1;
        for (const auto assignment : has_several ? words(text, " ,") : std::vector<std::string_view>{text}) {
            const auto sides = split(assignment, "=");
            if (sides.size() != 2)
                throw InputError("--memory is written NAME=VALUE, not {}. The names are {}", quote(assignment),
                                 join(graph.memory_names, ", "));
            const std::size_t place = require_name("name in --memory", sides[0], graph.memory_names);
            memory[place] = parse_whole("--memory " + graph.memory_names[place], sides[1], -turn::kLargestRemembered,
                                        turn::kLargestRemembered);
        }
    }
    const auto found =
        std::find_if(graph.nodes.begin(), graph.nodes.end(), [&](auto& node) { return node.memory == memory; });
    if (found == graph.nodes.end())
        throw InputError("no turn remembers {}", turn::memory_text(graph.memory_names, memory));
    return static_cast<std::uint32_t>(found - graph.nodes.begin());
}

}  // namespace

TurnQuestion::TurnQuestion(const Arguments& arguments)
    : rules(turn::rules_of(arguments.game().info(), read_rules(arguments), arguments.resources())),
      standing(read_standing(arguments, *rules)) {
    read_turn_so_far(arguments);
    const turn::Pool& pool = rules->graph->pool_of(node);
    if (arguments.list("roll").size() > 1)
        throw InputError("advise {} takes one --roll", printable(rules->game)).about("roll");
    if (const auto typed = arguments.text("roll")) {
        roll = pool.find(*typed);
        if (!roll)
            throw InputError("the dice of this turn cannot show --roll {}; write a roll like {}", quote(*typed),
                             quote(pool.text(pool.rolls() / 2)))
                .about("roll");
    } else if (pool.shown(0).empty()) {
        roll = 0;
    }
    reading(arguments.has("roll") ? "roll" : "points", [&] { roll ? offer_choices() : offer_stop_or_roll(); });
}

void TurnQuestion::read_turn_so_far(const Arguments& arguments) {
    const turn::Graph& graph = *rules->graph;
    std::vector<std::string> memory = arguments.list("memory");
    if (arguments.has("points")) points = arguments.whole("points", 0, kHighestScore);
    // In a built-in race the run and the points tell each other.
    if (rules->speaks_as_race && !graph.memory_names.empty() && memory.empty()) {
        arguments.exclude("run", "points", "both say what the turn holds");
        const int of_die = rules->values["points-a-die"];
        if (arguments.has("run")) points = of_die * arguments.whole("run", 0, turn::kMostDice);
        memory = {fmt::format("run={}", points / of_die)};
    } else if (arguments.has("run")) {
        throw InputError("--run does not apply here; give what the turn holds with --points and --memory").about("run");
    }
    node = reading("memory", [&] { return find_node(graph, memory); });
    if (points % graph.unit != 0)
        throw InputError("no turn holds {} points; they come in {}s", points, graph.unit).about("points");
}

void TurnQuestion::offer_stop_or_roll() {
    const std::vector<std::uint32_t> nodes = turn::nodes_after_stops(*rules->graph);
    if (!std::binary_search(nodes.begin(), nodes.end(), node) || (points == 0 && node == turn::Graph::kOpening)) {
        const turn::Pool& pool = rules->graph->pool_of(node);
        throw InputError(
            "advise needs a roll to choose after, such as --roll {}{}", pool.text(pool.rolls() / 2),
            nodes.empty()
                ? ""
                : "; or, to weigh stopping against rolling on, what the turn holds, with --points and --memory");
    }
    const turn::Offer both{{.kind = turn::Choice::Kind::stop}, {.kind = turn::Choice::Kind::go_on, .next = node}};
    turn::Offer scratch;
    const auto allowed = turn::Limits(*rules, standing.score()).allowed(both, points, scratch);
    if (allowed.size() < 2)
        throw InputError("with {} points and a score of {} there is no choice: the rules {}", points, standing.score(),
                         allowed.empty()      ? "allow no such turn"
                         : allowed[0].stops() ? "bank them at once"
                                              : "do not allow a stop");
    choices = both;
}

void TurnQuestion::offer_choices() {
    const turn::Graph& graph = *rules->graph;
    turn::Offer scratch;
    const auto allowed = turn::Limits(*rules, standing.score())
                             .allowed(graph.offers[graph.offer_after(node, roll.value())], points, scratch);
    if (allowed.empty()) throw InputError("there is no choice: this roll is a bust");
    choices.assign(allowed.begin(), allowed.end());
}

std::string TurnQuestion::name_of(const turn::Choice& choice) const {
    return roll ? rules->graph->name_of(node, *roll, choice) : choice.stops() ? "stop" : "roll";
}

}  // namespace dicelab::api
