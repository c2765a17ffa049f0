#include <cmath>

#include "analysis/placeholders.h"
#include "api/commands/commands.h"
#include "api/family.h"
#include "api/grid.h"
#include "api/options.h"
#include "api/page/page.h"
#include "api/report/findings.h"
#include "base/supervision.h"
#include "sim/turn/layout.h"

namespace dicelab::api {
namespace {

constexpr std::size_t kMostVariants = 200;
const auto kGamesOfMeasure = count_option(
    {"games", "N", "games for each measure (default 400k, or fewer where games are slow)"}, 10'000'000'000);

const std::vector<std::string> kReportColumns{"variant",    "measure", "seat",     "value",     "value_low",
                                              "value_high", "games",   "strategy", "game",      "rules",
                                              "players",    "from",    "seed",     "confidence"};

/// Plans the variants, with `random` in every seat unless a strategy is given.
Plan plan_variants(Arguments arguments) {
    if (arguments.strategies.size() > 1) {
        throw InputError("in a report everybody plays one strategy, not {}; give the size of the table with --players",
                         arguments.strategies.size())
            .about("strategies");
    }
    if (arguments.strategies.empty()) arguments.strategies = {"random"};
    const std::string from = arguments.text("from").value_or("");
    const int in_position = from.find('{') == std::string::npos ? turn::players_in_position(from) : 0;
    const GameInfo& game = arguments.game().info();
    arguments.options.try_emplace(
        "players", std::vector{std::to_string(std::clamp(in_position, game.usual_players(), game.most_players))});
    Plan plan;
    arguments.has("vary") ? add_grid(arguments, kReportColumns, plan)
                          : plan.matchups.push_back({read_lineup(arguments)});
    if (plan.matchups.size() > kMostVariants)
        throw InputError("this report has {} variants, and the limit is {}; vary fewer values",
                         with_commas(plan.matchups.size()), kMostVariants)
            .about("vary");
    return plan;
}

void add_value(Row& row, const Measure& measure) {
    const Estimate& estimate = measure.estimate;
    if (measure.games == 0) {
        row.exact("value", estimate.value);
    } else if (measure.is_whole) {
        row.real("value", estimate.value, 0)
            .real("value_low", estimate.low, 0)
            .real("value_high", std::isfinite(estimate.high) ? std::optional(estimate.high) : std::nullopt, 0);
    } else {
        row.estimate("value", estimate);
    }
}

class Report {
  public:
    explicit Report(const Arguments& arguments)
        : arguments_(arguments),
          outputs_(arguments),
          plan_(plan_variants(arguments)),
          trial_{arguments[kSeed],
                 arguments.given(kGamesOfMeasure).value_or(family_of(arguments).facts.games_of_report),
                 arguments[kConfidence],
                 arguments.call().machine.isa,
                 read_first(arguments),
                 !arguments.has("games")} {
        if (arguments.has("html")) page_.emplace(arguments);
        std::vector<Lineup> lineups;
        for (const MatchupPlan& cell : plan_.matchups) lineups.push_back(cell.lineup);
        Resources& resources = arguments.resources();
        Phase phase("preparing", lineups.size());
        for (Lineup& lineup : lineups) {
            phase.at(variants_.size());
            DefaultPlayer player;
            if (arguments.strategies.empty()) {
                const int players = static_cast<int>(lineup.strategies.size());
                player =
                    arguments.game().set_up(lineup, players, resources)->strongest_player(Patience::little, resources);
                lineup.strategies.assign(lineup.strategies.size(), player.strategy);
            }
            Prepared prepared = arguments.game().prepare(lineup, resources);
            matchups_.push_back(std::move(prepared.matchup));
            variants_.push_back(
                {describe_values(plan_, variants_.size()),
                 describe_values(plan_, variants_.size(), placeholders(arguments.text("players").value_or(""))),
                 std::move(prepared.facts), player.has_failed});
        }
        resources.release();
        arguments.pass_on_warnings();
    }

    void run() {
        for (std::size_t i = 0; i < variants_.size(); ++i) {
            ReportedVariant& variant = variants_[i];
            variant.measures = family_of(arguments_).analysis().measure(*std::exchange(matchups_[i], nullptr), trial_);
            if (variant.has_weak_player)
                std::erase_if(variant.measures.all, [](const Measure& measure) { return measure.seat.has_value(); });
        }
        write(outputs_.rows("output"));
        outputs_.commit();
        const std::string findings = describe_report(variants_, trial_.confidence);
        arguments_.call().tell(findings);
        if (!page_) return;
        page_->note_paths(arguments_);
        page_->add({"", findings, command_line(arguments_, trial_.seed), {{page_->keep_table([&](const RowSink& rows) {
                        write(rows);
                    })}}});
        page_->write();
    }

  private:
    void write(const RowSink& rows) const {
        for (std::size_t number = 0; number < variants_.size(); ++number) {
            const MatchupFacts& facts = variants_[number].facts;
            for (const Measure& measure : variants_[number].measures.all) {
                Row row;
                row.count("variant", number + 1);
                for (std::size_t i = 0; i < plan_.varied.size(); ++i)
                    row.value(plan_.varied[i], plan_.matchups[number].values[i]);
                add_value(row.add("measure", measure.name)
                              .count("seat", measure.seat ? std::optional<Wide>(*measure.seat + 1) : std::nullopt),
                          measure);
                row.count("games", measure.games > 0 ? std::optional<Wide>(measure.games) : std::nullopt)
                    .label("strategy", facts.labels[0])
                    .label("game", facts.game)
                    .add("rules", facts.rules)
                    .count("players", facts.players())
                    .add("from", facts.from);
                if (facts.turn) row.count("turn", *facts.turn);
                rows.write(row.seed(trial_.seed).setting("confidence", trial_.confidence));
            }
        }
    }

    Arguments arguments_;
    Outputs outputs_;
    Plan plan_;
    Trial trial_;
    std::optional<Page> page_;
    std::vector<std::shared_ptr<const Matchup>> matchups_;
    std::vector<ReportedVariant> variants_;
};

}  // namespace

Command report_command() {
    return {"report",
            Command::Operands::game_and_strategies,
            "GAME [STRATEGY]",
            "Say whether a game is fair, how long it lasts, and how much skill and suspense it has.\n"
            "Everybody plays the given strategy, or else optimal where that is quick to work out and expert elsewhere.",
            combine({{vary_option(),
                      {"players", "N", "how many play", "2"},
                      html_option(),
                      kGamesOfMeasure,
                      kSeed,
                      kConfidence},
                     position_options(),
                     {kBotTimeout},
                     output_options(),
                     machine_options()}),
            {"report run-for-it -o report.csv",
             "report run-for-it --rule 'ending={e}' --vary e=at-once,round --players '{n}' --vary n=2..5 --html "
             "report.html",
             "report farkle threshold:300"},
            prepare_for_all<Report>};
}

}  // namespace dicelab::api
