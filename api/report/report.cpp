#include "api/report/report.h"

#include <cmath>

#include "analysis/placeholders.h"
#include "api/grid.h"
#include "api/options.h"
#include "api/page/page.h"
#include "api/report/findings.h"
#include "base/supervision.h"

namespace dicelab::api {
namespace {

constexpr std::size_t kMostVariants = 200;
constexpr std::uint64_t kMostGamesOfMeasure = 10'000'000'000;

const std::vector<std::string> kReportColumns{"variant",    "measure", "seat",     "value",     "value_low",
                                              "value_high", "games",   "strategy", "game",      "rules",
                                              "players",    "from",    "seed",     "confidence"};

/// With `random` in every seat unless a strategy is given.
Plan plan_variants(Arguments arguments) {
    if (arguments.strategies.size() > 1) {
        throw InputError("in a report everybody plays one strategy, not {}; give the size of the table with --players",
                         arguments.strategies.size())
            .about("strategies");
    }
    if (arguments.strategies.empty()) arguments.strategies = {"random"};
    const std::string from = arguments.text("from").value_or("");
    const std::size_t scores = from.find_first_of("/{") == std::string::npos ? split(from, ",").size() : 2;
    arguments.options.try_emplace("players", std::vector{std::to_string(std::max<std::size_t>(2, scores))});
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
    Report(const Arguments& arguments, const Reporter& reporter)
        : arguments_(arguments),
          reporter_(reporter),
          outputs_(arguments),
          plan_(plan_variants(arguments)),
          trial_{read_seed(arguments),
                 arguments.has("games") ? arguments.count("games", kMostGamesOfMeasure) : reporter.usual_games,
                 read_confidence(arguments), arguments.call().machine.isa, read_first(arguments)} {
        if (arguments.has("html")) page_.emplace(arguments);
        std::vector<Lineup> lineups;
        for (const MatchupPlan& cell : plan_.matchups) lineups.push_back(cell.lineup);
        Resources& resources = arguments.resources();
        Phase phase("preparing", lineups.size());
        for (Lineup& lineup : lineups) {
            phase.at(variants_.size());
            DefaultPlayer player;
            if (arguments.strategies.empty()) {
                player = reporter.strongest(arguments.game(), lineup, resources);
                lineup.strategies.assign(lineup.strategies.size(), player.strategy);
            }
            Prepared prepared = reporter.prepare(arguments.game(), lineup, resources);
            matchups_.push_back(std::move(prepared.matchup));
            variants_.push_back(
                {describe_values(plan_, variants_.size()),
                 describe_values(plan_, variants_.size(), placeholders(arguments.text("players").value_or(""))),
                 std::move(prepared.facts), player.ignores_scores});
        }
        resources.release();
        arguments.pass_on_warnings();
    }

    void run() {
        for (std::size_t i = 0; i < variants_.size(); ++i) {
            Variant& variant = variants_[i];
            variant.measures = reporter_.measure(*std::exchange(matchups_[i], nullptr), trial_);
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
    Reporter reporter_;
    Outputs outputs_;
    Plan plan_;
    Trial trial_;
    std::optional<Page> page_;
    std::vector<std::shared_ptr<const Matchup>> matchups_;
    std::vector<Variant> variants_;
};

}  // namespace

Task prepare_report(const Arguments& arguments, const Reporter& reporter) {
    return [report = std::make_shared<Report>(arguments, reporter)] { report->run(); };
}

}  // namespace dicelab::api
