#include "analysis/distill/distill.h"

#include "api/commands/commands.h"
#include "api/family.h"
#include "api/options.h"
#include "api/outputs.h"
#include "api/summary/wording.h"
#include "base/supervision.h"

namespace dicelab::api {
namespace {

const auto kLines = whole_option({"lines", "N", "find the best rule of each size up to this", "6"}, 1, kMostRuleLines);
const auto kGamesOfRule = count_option(
    {"games", "N", "games that measure each rule, unless that is exact (default 1M, or fewer where games are slow)"},
    10'000'000'000);

/// By default, all rules together are measured with so much work, in about nanoseconds.
constexpr double kWorkOfMeasuring = 3e10;
constexpr std::uint64_t kUsualGames = 1'000'000;

class Distilling {
  public:
    explicit Distilling(const Arguments& arguments)
        : arguments_(arguments),
          outputs_(arguments),
          lines_(arguments[kLines]),
          games_(arguments.given(kGamesOfRule)),
          appraiser_(arguments_.game(), arguments_.resources(), read_schedule(arguments), arguments[kConfidence]),
          table_(read_table()),
          prepared_(arguments.game().prepare(table_, arguments.resources())) {
        arguments.pass_on_warnings();
    }

    void run() {
        rules_ = distill(appraiser_, table_, lines_, 1);
        if (rules_.empty())
            throw InputError("{} gives a player no choice that a rule could make{}", printable(prepared_.facts.game),
                             table_.from ? " from this position" : "")
                .about("game");
        measure();
        write(outputs_.rows("output"));
        outputs_.commit();
        arguments_.resources().release();
        arguments_.pass_on_warnings();
        arguments_.call().tell(summary());
    }

  private:
    /// The game's best player has the first seat, and the others too unless they are named.
    Lineup read_table() const {
        const int named = static_cast<int>(arguments_.strategies.size());
        const int players =
            named > 0 && !arguments_.has("players") ? named + 1 : read_players_of_position(arguments_, 2);
        if (players > arguments_.game().info().most_players || named >= players) {
            throw InputError(
                "distill finds the first player's rule itself, so list only its opponents: at most {} here",
                std::min(players, arguments_.game().info().most_players) - 1)
                .about("strategies");
        }
        Arguments seated = arguments_;
        const auto variant = read_variant(arguments_, players);
        seated.strategies.insert(
            seated.strategies.begin(), reading("game", [&] {
                return variant->strongest_player(Patience::little, arguments_.resources()).strategy;
            }));
        seated.options["players"] = {std::to_string(players)};
        return read_lineup(seated);
    }

    void measure() {
        Phase phase("measuring", lines_);
        for (std::size_t i = 0; i < rules_.size(); ++i) {
            phase.report(static_cast<double>(i));
            if (i > 0 && rules_[i].strategy == rules_[i - 1].strategy) {
                results_.push_back(results_.back());
                continue;
            }
            Lineup table = table_;
            table.strategies[0] = rules_[i].strategy;
            const Prepared prepared = appraiser_.prepare(table);
            results_.push_back(appraiser_.appraise(
                prepared, games_ ? *games_ : appraiser_.affordable(prepared, kUsualGames, kWorkOfMeasuring / lines_),
                0));
        }
    }

    void write(const RowSink& rows) const {
        const MatchupFacts& facts = prepared_.facts;
        for (std::size_t i = 0; i < rules_.size(); ++i) {
            const Appraisal& result = results_[i];
            const bool is_exact = result.games == 0;
            Row row;
            row.count("lines", i + 1).label("strategy", rules_[i].strategy);
            for (const auto& [column, estimate] :
                 {std::pair{"win_rate", facts.players() > 1 ? std::optional(result.win_rates[0]) : std::nullopt},
                  {"mean_points", result.mean_points},
                  {"mean_turns", result.mean_turns}})
                is_exact&& estimate ? row.exact(column, estimate->value) : row.estimate(column, estimate);
            row.count("games", is_exact ? std::nullopt : std::optional<Wide>(result.games))
                .label("opponents", join(std::span(facts.labels).subspan(1), " vs "))
                .label("game", facts.game)
                .add("rules", facts.rules)
                .count("players", facts.players())
                .add("first", kFirstNames[static_cast<std::size_t>(appraiser_.schedule().first)])
                .add("from", facts.from);
            if (facts.turn) row.count("turn", *facts.turn);
            rows.write(row.seed(appraiser_.schedule().seed).setting("confidence", arguments_[kConfidence]));
        }
    }

    std::string describe_result(const Appraisal& result) const {
        if (prepared_.facts.players() > 1)
            return "wins " + (result.games == 0 ? fmt::format("{:.2f}%", 100 * result.win_rates[0].value)
                                                : percent_range(result.win_rates[0]));
        const bool by_points = prepared_.facts.scoring.fixed_length;
        const Estimate& mean = by_points ? result.mean_points : result.mean_turns;
        return fmt::format("{} {} {}", by_points ? "scores" : "takes",
                           result.games == 0 ? fmt::format("{:.2f}", mean.value) : range(mean),
                           by_points ? "points" : "turns");
    }

    std::string summary() const {
        const MatchupFacts& facts = prepared_.facts;
        const DistilledRule& best = rules_.back();
        const std::size_t lines = best.words.size() - 1;
        std::string text = fmt::format(
            "{}, this rule of {} line{} {}{}.\n{}\n",
            facts.players() == 1 ? "Alone"
                                 : "Against " + printable(describe_opponents(std::span(facts.labels).subspan(1))),
            lines, lines == 1 ? "" : "s", describe_result(results_.back()),
            facts.players() > 2 ? fmt::format(", where an even share is {:.3g}%", 100.0 / facts.players()) : "",
            best.words[0]);
        for (const std::string& line : std::span(best.words).subspan(1)) text += fmt::format("- {}\n", printable(line));
        text += fmt::format("Any command plays it as:\n    '{}'\n", printable(best.strategy));
        std::vector<std::vector<std::string>> table;
        for (std::size_t i = 0; i + 1 < rules_.size() && rules_[i].strategy != best.strategy; ++i) {
            if (i == 0 || rules_[i].strategy != rules_[i - 1].strategy)
                table.push_back({fmt::format("{} line{}", i + 1, i == 0 ? "" : "s"), describe_result(results_[i])});
        }
        if (!table.empty()) text += "The best shorter rules:\n" + columns(table);
        return text + (results_.back().games == 0
                           ? "The result is exact.\n"
                           : fmt::format("The result is from {} games on fresh dice. Ranges are {} intervals.\n",
                                         with_commas(results_.back().games), percent(arguments_[kConfidence])));
    }

    Arguments arguments_;
    Outputs outputs_;
    int lines_;
    std::optional<std::uint64_t> games_;
    Appraiser appraiser_;
    Lineup table_;
    Prepared prepared_;
    std::vector<DistilledRule> rules_;
    std::vector<Appraisal> results_;
};

}  // namespace

Command distill_command() {
    return {"distill",
            Command::Operands::game_and_strategies,
            "GAME [OPPONENT...]",
            "Find the best rule that a person can remember, of one line, of two, and so on.\n"
            "Unless you name others, the opponents are the game's best player.",
            combine({{kLines, kGamesOfRule, kSeed, kConfidence},
                     lineup_options(),
                     {kBotTimeout},
                     output_options(),
                     machine_options()}),
            {"distill run-for-it", "distill farkle --lines 6", "distill gioul spread --lines 4"},
            prepare_as<Distilling>};
}

}  // namespace dicelab::api
