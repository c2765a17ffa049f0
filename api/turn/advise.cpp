#include <numeric>
#include "analysis/turn/policy_file.h"
#include "api/outputs.h"
#include "api/summary/wording.h"
#include "api/turn/family.h"
#include "api/turn/question.h"
#include "strategies/turn/exact/best_play.h"

namespace dicelab::api {
namespace {

class TurnAdvice {
  public:
    explicit TurnAdvice(const Arguments& arguments)
        : arguments_(arguments),
          question_(arguments),
          column_(*question_.rules, question_.standing.players),
          outputs_(arguments) {
        const turn::Standing& standing = question_.standing;
        const auto solution =
            reading("game", [&] { return turn::shared_solution(question_.rules, standing, arguments.resources()); });
        const auto values = solution->values_of(solution->nearest(standing));
        arguments.resources().release();
        const turn::Graph& graph = *question_.rules->graph;
        if (std::isnan(values->of_rolling(question_.node, question_.points))) {
            const std::string memory = turn::memory_text(graph.memory_names, graph.nodes[question_.node].memory);
            throw InputError("no turn rolls with {} points{} at these scores, or none often enough to be solved",
                             question_.points, memory.empty() ? "" : " and " + memory)
                .about("points");
        }
        for (const turn::Choice& choice : question_.choices) worths_.push_back(values->of(choice, question_.points));
        best_ = values->best(question_.choices, question_.points);
    }

    void run() {
        if (std::any_of(worths_.begin(), worths_.end(), [](double worth) { return std::isnan(worth); })) {
            arguments_.resources().warnings.add(
                "a choice goes on with more points than the solver looked at, so its worth is unknown and the advice "
                "leaves it out");
        }
        arguments_.pass_on_warnings();
        std::vector<std::size_t> order(worths_.size());
        std::iota(order.begin(), order.end(), 0);
        const auto rank = [&](std::size_t place) {
            return std::pair(place == best_, std::isnan(worths_[place]) ? turn::kForbidden : worths_[place]);
        };
        if (question_.roll)
            std::stable_sort(order.begin(), order.end(), [&](auto a, auto b) { return rank(a) > rank(b); });
        const RowSink rows = outputs_.rows("output");
        for (const std::size_t place : order) rows.write(row_of(place));
        outputs_.commit();
        arguments_.call().tell(summary(order));
    }

  private:
    /// The points are those at the end of the game. None for a choice that goes on past the solver's horizon.
    std::optional<double> shown(std::size_t place) const {
        if (std::isnan(worths_[place])) return std::nullopt;
        return column_.sign * worths_[place] + (column_.prefix == "points" ? question_.standing.score() : 0);
    }

    Row row_of(std::size_t place) const {
        const turn::Rules& rules = *question_.rules;
        const turn::Graph& graph = *rules.graph;
        Row row;
        row.label("choice", question_.name_of(question_.choices[place]))
            .real(column_.name, shown(place), kExactDigits)
            .real("loss", shown(place) ? std::optional(std::max(0.0, worths_[best_] - worths_[place])) : std::nullopt,
                  kExactDigits)
            .flag("best", place == best_)
            .label("game", rules.game)
            .add("rules", rules.values.text())
            .add("from", to_text(question_.standing))
            .count("points", question_.points);
        if (arguments_.has("turn")) row.count("turn", question_.standing.clock + 1);
        if (rules.speaks_as_race && !arguments_.has("roll") && !arguments_.has("memory")) return row;
        return row.add("memory", turn::memory_text(graph.memory_names, graph.nodes[question_.node].memory))
            .label("roll", question_.roll ? graph.pool_of(question_.node).text(*question_.roll) : "");
    }

    std::string summary(std::span<const std::size_t> order) const {
        constexpr std::size_t kMostShown = 8;
        const bool is_alone = question_.standing.players == 1;
        std::vector<std::vector<std::string>> table{{"", !is_alone                   ? "wins"
                                                         : column_.prefix == "turns" ? "turns to go"
                                                                                     : "final points"}};
        for (const std::size_t place : order.first(std::min(kMostShown, order.size()))) {
            const auto worth = shown(place);
            table.push_back({question_.name_of(question_.choices[place]), !worth     ? "unknown"
                                                                          : is_alone ? fixed(*worth, 4)
                                                                                     : fixed(100 * *worth, 4) + "%"});
        }
        return fmt::format(
            "{}The best choice at {}, with {} points in the turn{}, is: {}. These values are exact if {} optimally "
            "from "
            "here.\n",
            columns(table), to_text(question_.standing), question_.points,
            arguments_.has("roll") ? " before this roll" : "", question_.name_of(question_.choices[best_]),
            is_alone ? "the player plays" : "everybody plays");
    }

    Arguments arguments_;
    TurnQuestion question_;
    turn::WorthColumn column_;
    Outputs outputs_;
    std::vector<double> worths_;  // by choice
    std::size_t best_ = 0;
};

}  // namespace

Ability turn_advice() {
    return {{{"run", "N", "Run For It: the dice set aside in this turn"},
             {"points", "P", "the points of this turn, before any --roll"},
             repeatable("memory", "NAME=VALUE", "game files: what the turn remembers, before any --roll; repeatable"),
             {"roll", "DICE", "the dice to play, such as 6-1, or 1-5-5-2 in a game file"},
             {"players", "N", "game files, without --from: how many play (default 2)"}},
            prepare_as<TurnAdvice>,
            "what the turn holds, with --points, --memory and --roll"};
}

}  // namespace dicelab::api
