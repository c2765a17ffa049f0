#include "analysis/affordable.h"
#include "analysis/turn/policy_file.h"
#include "api/advise/settings.h"
#include "api/options.h"
#include "api/summary/wording.h"
#include "api/turn/family.h"
#include "strategies/turn/table_columns.h"
#include "strategies/turn/variant.h"

namespace dicelab::api {
namespace {

const auto kRun = whole_option({"run", "N", "Run For It: the dice set aside in this turn"}, 0, turn::kMostDice);
const auto kTurnPoints = whole_option({"points", "P", "the points of this turn, before any --roll"}, 0, kHighestScore);

/// Returns the node that `--memory` describes. Whatever is not given is as when the turn opens.
std::uint32_t find_node(const turn::State& start, const std::vector<std::string>& assignments) {
    const turn::Graph& graph = *start.rules().graph;
    std::vector<int> memory = graph.nodes[start.current_turn().node()].memory;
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
    if (start.rules().lasting) return start.rules().lasting->node_with(memory);
    const auto found =
        std::find_if(graph.nodes.begin(), graph.nodes.end(), [&](auto& node) { return node.memory == memory; });
    if (found == graph.nodes.end())
        throw InputError("no turn remembers {}", turn::memory_text(graph.memory_names, memory));
    return static_cast<std::uint32_t>(found - graph.nodes.begin());
}

/// Returns the turn as it stands before `--roll`.
turn::Turn read_turn_so_far(const Arguments& arguments, const turn::State& start) {
    const turn::Rules& rules = start.rules();
    const turn::Graph& graph = *rules.graph;
    std::vector<std::string> memory = arguments.list("memory");
    int points = arguments.given(kTurnPoints).value_or(0);
    // In a built-in race, the run and the points follow from each other.
    if (rules.is_built_in && !graph.memory_names.empty() && memory.empty()) {
        arguments.exclude("run", "points", "both say what the turn holds");
        const int of_die = rules.values["points-a-die"];
        if (const auto run = arguments.given(kRun)) points = of_die * *run;
        if (points % of_die == 0 && points >= of_die * std::min(rules.values["dice"], rules.values["sides"]))
            throw InputError("there is no choice: a full run is banked at once")
                .about(arguments.has("run") ? "run" : "points");
        memory = {fmt::format("run={}", points / of_die)};
    } else if (arguments.has("run")) {
        throw InputError("--run does not apply here; give what the turn holds with --points and --memory").about("run");
    }
    const std::uint32_t node = reading("memory", [&] { return find_node(start, memory); });
    if (points % graph.unit != 0)
        throw InputError("no turn holds {} points; they come in {}s", points, graph.unit).about("points");
    return {rules, start.standing().score(), node, points};
}

void make_roll(const std::optional<std::string>& typed, turn::State& state) {
    const turn::Pool& pool = state.current_turn().pool();
    const std::optional<std::size_t> roll = typed ? pool.find(*typed) : 0;
    if (!roll)
        throw InputError("the dice of this turn cannot show --roll {}; write a roll like {}", quote(typed.value()),
                         quote(pool.text(pool.rolls() / 2)));
    state.apply(*roll);
    if (state.is_stuck()) throw InputError("there is no choice: this roll is a bust");
}

void offer_stop_or_roll(const turn::Rules& rules, int score, turn::Turn& turn) {
    const turn::Graph& graph = *rules.graph;
    const char* options = graph.memory_names.empty() ? "--points"
                          : rules.is_built_in        ? "--run or --points"
                                                     : "--points and --memory";
    const std::vector<std::uint32_t> nodes =
        rules.lasting ? std::vector<std::uint32_t>() : turn::nodes_after_stops(graph);
    if (!std::binary_search(nodes.begin(), nodes.end(), turn.node()) ||
        (turn.points() == 0 && turn.node() == turn::Graph::kOpening)) {
        throw InputError(
            "advise needs a roll to choose after, such as --roll {}{}", turn.pool().text(turn.pool().rolls() / 2),
            nodes.empty()
                ? ""
                : fmt::format("; or, to weigh stopping against rolling on, what the turn holds, with {}", options));
    }
    turn.offer_stop_or_roll();
    const std::span<const turn::Choice> allowed = turn.choices();
    if (allowed.size() < 2)
        throw InputError("with {} points and a score of {} there is no choice: the rules {}", turn.points(), score,
                         allowed.empty()      ? "allow no such turn"
                         : allowed[0].stops() ? "bank them at once"
                                              : "do not allow a stop");
}

turn::State read_decision(const Arguments& arguments, const turn::Variant& variant) {
    const turn::Rules& rules = *variant.rules();
    turn::State state = variant.first_state(0);
    turn::Turn turn = read_turn_so_far(arguments, state);
    if (arguments.list("roll").size() > 1)
        throw InputError("advise {} takes one --roll", printable(rules.game)).about("roll");
    const auto roll = arguments.text("roll");
    if (roll || !turn.has_dice()) {
        state.resume(turn);
        reading("roll", [&] { make_roll(roll, state); });
    } else {
        reading("points", [&] { offer_stop_or_roll(rules, variant.start().score(), turn); });
        state.resume(turn);
    }
    return state;
}

class TurnQuestion final : public Question {
  public:
    TurnQuestion(const Arguments& arguments, const std::shared_ptr<const turn::Variant>& own)
        : arguments_(arguments), state_(read_decision(arguments, *own)), column_(state_.rules(), state_.players()) {
        variant = std::make_shared<turn::Variant>(own->with_turn_begun(state_.current_turn()));
        decisions.push_back(state_.copy());
        settings = read_advice_settings(arguments);
    }

    /// Exact advice lists every choice. Otherwise quick games are played out more often than slow ones.
    void suit(const Evaluator& evaluator) override {
        constexpr double kWorkOfCandidate = 3e9;
        constexpr std::uint64_t kFewestRollouts = 200;
        constexpr std::uint64_t kUsualRollouts = 20'000;
        if (evaluator.is_exact() && !arguments_.has("candidates")) settings.candidates = state_.move_count();
        if (!arguments_.has("games") && !settings.precision)
            settings.games =
                affordable_games(kUsualRollouts, kFewestRollouts, kWorkOfCandidate / evaluator.work_of_rollout());
    }

    void write(std::size_t /*decision*/, const Advice& advice, const RowSink& rows) const override {
        const turn::Rules& rules = state_.rules();
        for (const AdvisedPlay* advised : in_order(advice)) {
            const std::optional<double> value = shown(*advised);
            Row row;
            row.label("choice", state_.write_play(advised->play))
                .real(column_.name, value, kExactDigits)
                .real("loss", value ? std::optional(advised->loss.value_or(Estimate{}).value) : std::nullopt,
                      kExactDigits)
                .flag("best", advised == advice.plays.data())
                .label("game", rules.game)
                .add("rules", rules.values.text())
                .add("from", state_.position())
                .count("points", state_.current_turn().points());
            if (arguments_.has("turn")) row.count("turn", state_.turn());
            if (!rules.is_built_in || arguments_.has("roll") || arguments_.has("memory")) {
                const turn::Graph& graph = *rules.graph;
                row.add("memory",
                        turn::memory_text(graph.memory_names, graph.nodes[state_.current_turn().node()].memory))
                    .label("roll", state_.roll_text());
            }
            rows.write(advice.is_exact ? row : add_intervals(row, *advised));
        }
    }

    std::string describe(std::size_t /*decision*/, const Advice& advice) const override {
        constexpr std::size_t kMostShown = 8;
        const bool is_alone = state_.players() == 1;
        std::vector<std::vector<std::string>> table{{"", !is_alone                     ? "wins"
                                                         : state_.rules().has_target() ? "turns to go"
                                                                                       : "final points"}};
        if (advice.plays[0].games > 0) table[0].insert(table[0].end(), {"loss", "games"});
        for (const AdvisedPlay* advised : in_order(advice)) {
            if (table.size() > kMostShown) break;
            table.push_back({state_.write_play(advised->play), describe_value(*advised, advice.is_exact)});
            if (advised->games == 0) continue;
            table.back().push_back(!advised->loss ? ""
                                   : is_alone     ? range(*advised->loss)
                                                  : percent_range(*advised->loss));
            table.back().push_back(with_commas(advised->games));
        }
        return fmt::format("{}The best choice at {}, with {} points in the turn{}, is: {}. {}\n", columns(table),
                           state_.position(), state_.current_turn().points(),
                           arguments_.has("roll") ? " before this roll" : "", state_.write_play(advice.plays[0].play),
                           describe_judge(advice));
    }

  private:
    /// The choices after a roll come best first. Otherwise stopping comes before rolling on.
    std::vector<const AdvisedPlay*> in_order(const Advice& advice) const {
        std::vector<const AdvisedPlay*> all;
        all.reserve(advice.plays.size());
        for (const AdvisedPlay& advised : advice.plays) all.push_back(&advised);
        if (!state_.current_turn().current_roll()) std::ranges::sort(all, {}, [](auto one) { return one->play[0]; });
        return all;
    }

    std::string describe_value(const AdvisedPlay& advised, bool is_exact) const {
        const std::optional<double> value = shown(advised);
        const bool is_alone = state_.players() == 1;
        if (!value) return "unknown";
        if (advised.games > 0) return (is_alone ? range : percent_range)(shown(advised.win_rate));
        return is_alone ? fixed(*value, is_exact ? 4 : 2) : fixed(100 * *value, is_exact ? 4 : 1) + "%";
    }

    std::string describe_judge(const Advice& advice) const {
        if (advice.is_exact)
            return fmt::format("These values are exact if {} optimally from here.",
                               state_.players() == 1 ? "the player plays" : "everybody plays");
        if (advice.plays[0].games == 0) return "These are the learned player's own estimates, with no game played out.";
        const auto tied = std::ranges::count_if(advice.plays, &AdvisedPlay::among_best);
        return fmt::format(
            "{}These are estimates, from games that the learned player played out. Intervals are at {}.",
            tied > 1 ? fmt::format("These games cannot tell it from {} other choice{}. ", tied - 1, tied > 2 ? "s" : "")
                     : "",
            percent(settings.confidence));
    }

    /// Only estimates have these columns.
    Row& add_intervals(Row& row, const AdvisedPlay& advised) const {
        const auto add_ends = [&](const std::string& column, const std::optional<Estimate>& estimate) {
            const bool is_known = estimate && advised.games > 0;
            row.real(column + "_low", is_known ? std::optional(estimate->low) : std::nullopt)
                .real(column + "_high", is_known ? std::optional(estimate->high) : std::nullopt);
        };
        add_ends(column_.name, shown(advised.win_rate));
        add_ends("loss", advised.loss);
        return row.count("games", advised.games)
            .add("judge", arguments_.has("network") ? "network" : "expert")
            .seed(settings.seed)
            .setting("confidence", settings.confidence);
    }

    /// Points are shown as they will be at the end of the game. A choice past the solver's horizon has no value.
    std::optional<double> shown(const AdvisedPlay& advised) const {
        return std::isnan(advised.win_rate.value) ? std::nullopt : std::optional(shown(advised.win_rate).value);
    }

    Estimate shown(const Estimate& worth) const {
        const bool is_in_points = state_.players() == 1 && !state_.rules().has_target();
        const auto of = [&](double value) {
            return column_.sign * value + (is_in_points ? state_.standing().score() : 0);
        };
        return {of(worth.value), std::min(of(worth.low), of(worth.high)), std::max(of(worth.low), of(worth.high)),
                worth.error};
    }

    Arguments arguments_;
    turn::State state_;
    turn::ValueColumn column_;
};

}  // namespace

Options turn_question_options() {
    return {kRun,
            kTurnPoints,
            repeatable("memory", "NAME=VALUE", "game files: what the turn remembers, before any --roll; repeatable"),
            {"players", "N", "turn games, without --from: how many play (default 2)"}};
}

std::unique_ptr<Question> read_turn_question(const Arguments& arguments) {
    const auto variant = read_variant(arguments, read_players_of_position(arguments, 2));
    return std::make_unique<TurnQuestion>(arguments, std::dynamic_pointer_cast<const turn::Variant>(variant));
}

}  // namespace dicelab::api
