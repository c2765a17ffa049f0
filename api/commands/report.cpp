#include <cmath>

#include "analysis/report/head_start.h"
#include "api/commands/commands.h"
#include "api/family.h"
#include "api/grid.h"
#include "api/options.h"
#include "api/page/page.h"
#include "api/report/variants.h"
#include "base/supervision.h"

namespace dicelab::api {
namespace {

const auto kGamesOfMeasure =
    count_option({"games", "N", "games for each measure (default 400k, 20k in Gioul, or fewer where games are slow)"},
                 10'000'000'000);

Typed<double> seconds_option(Option option) {
    return {std::move(option), [](const std::string& flag, const std::string& text) {
                return to_real(text) == 0 ? 0 : parse_real(flag, text, 0, 3600);
            }};
}

const auto kSecondsARoll = seconds_option(
    {"seconds-a-roll", "S", "for the minutes that a game takes", fmt::format("{}", Trial().seconds_a_roll)});
const auto kSecondsADecision = seconds_option(
    {"seconds-a-decision", "S", "the same for a decision", fmt::format("{}", Trial().seconds_a_decision)});

std::vector<std::string> read_measures(const Arguments& arguments) {
    if (!arguments.has("measures")) return kMeasureNames;
    return reading("measures", [&] {
        std::vector<std::string> names;
        for (const std::string& list : arguments.list("measures")) {
            for (const std::string_view name : words(list, ", "))
                names.push_back(kMeasureNames[require_name("measure", name, kMeasureNames)]);
        }
        if (names.empty()) throw InputError("--measures needs a name, such as seat_win_rate");
        return names;
    });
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
        : given_(arguments),
          arguments_(with_players_varied(arguments)),
          outputs_(arguments),
          plan_(plan_variants(arguments_)),
          trial_{arguments[kSeed],
                 arguments.given(kGamesOfMeasure).value_or(family_of(arguments).facts.games_of_report),
                 arguments[kConfidence],
                 arguments.call().machine.isa,
                 read_first(arguments),
                 !arguments.has("games"),
                 arguments[kSecondsARoll],
                 arguments[kSecondsADecision],
                 read_measures(arguments)} {
        if (arguments.has("distribution") && !trial_.wants_games_watched())
            throw InputError("--distribution needs a measure that watches games, such as turns_mean")
                .about("distribution");
        if (arguments.has("html")) page_.emplace(arguments);
        Resources& resources = arguments.resources();
        Phase phase("preparing", plan_.matchups.size());
        for (MatchupPlan& cell : plan_.matchups) {
            phase.at(variants_.size());
            DefaultPlayer player;
            const auto variant = variant_of(cell.lineup, resources);
            if (arguments.strategies.empty()) {
                player = variant->strongest_player(Patience::little, resources);
                cell.lineup.strategies.assign(cell.lineup.strategies.size(), player.strategy);
            }
            // Later variants may share this one's solution, but its players fill tables that should end with it.
            const Cache shared = resources.cache;
            variants_.push_back({name_of_variant(arguments_, plan_, variants_.size(), true),
                                 name_of_variant(arguments_, plan_, variants_.size(), false),
                                 arguments.game().prepare(cell.lineup, resources).facts, player.has_failed});
            resources_.push_back(resources);
            resources.cache = shared;
        }
        resources.release();
        arguments.pass_on_warnings();
    }

    void run() {
        for (std::size_t i = 0; i < variants_.size(); ++i) {
            measure(plan_.matchups[i].lineup, resources_[i], variants_[i]);
            resources_[i].release();
        }
        if (std::ranges::all_of(variants_, [](const ReportedVariant& variant) { return variant.measures.all.empty(); }))
            throw InputError("none of these measures applies to this game: {}", join(trial_.measures, ", "))
                .about("measures");
        write(outputs_.rows("output"));
        if (arguments_.has("distribution")) write_distributions(outputs_.rows("distribution"));
        outputs_.commit();
        arguments_.call().tell(describe_report(variants_, trial_));
        if (page_) write_page(*page_);
    }

  private:
    std::shared_ptr<const Variant> variant_of(const Lineup& lineup, Resources& resources) const {
        return arguments_.game().set_up(lineup, static_cast<int>(lineup.strategies.size()), resources);
    }

    void measure(const Lineup& lineup, Resources& resources, ReportedVariant& variant) const {
        const Appraiser in_order(arguments_.game(), resources, {trial_.seed, First::listed, false}, trial_.confidence);
        Measures& measures = variant.measures =
            family_of(arguments_).analysis().measure(*in_order.prepare(lineup).matchup, trial_);
        const bool is_judged = variant.facts.players() > 1 && !variant.has_weak_player;
        if (is_judged && !lineup.from && (trial_.wants("head_start") || trial_.wants("head_start_gap")))
            add_head_starts(in_order, lineup, trial_, measures);
        if (is_judged && trial_.wants("simple_rule_win_rate")) add_simple_rule(lineup, resources, variant);
        std::erase_if(measures.all, [&](const Measure& one) {
            return !trial_.wants(one.name) || (variant.has_weak_player && one.seat);
        });
        std::ranges::stable_sort(measures.all, {},
                                 [](const Measure& one) { return find_name(one.name, kMeasureNames); });
    }

    void add_simple_rule(Lineup table, Resources& resources, ReportedVariant& variant) const {
        constexpr int kLinesOfSimpleRule = 3;
        constexpr double kEffort = 0.1;
        constexpr double kWorkOfRule = 3e9;
        // One who names a strategy has not asked to wait for an expert.
        const auto own = variant_of(table, resources);
        variant.awaits_expert =
            !arguments_.strategies.empty() && !arguments_.has("measures") && own->needs_learning(resources);
        if (variant.awaits_expert) return;
        const DefaultPlayer best = own->strongest_player(Patience::little, resources);
        if (best.has_failed) return;
        table.strategies.assign(table.strategies.size(), variant.best_player = best.strategy);
        arguments_.game().prepare(table, resources);
        const Appraiser appraiser(arguments_.game(), resources, trial_.schedule(), trial_.confidence);
        const std::vector<DistilledRule> rules = distill(appraiser, table, kLinesOfSimpleRule, kEffort);
        if (rules.empty()) return;
        table.strategies[0] = variant.simple_rule.emplace(rules.back()).strategy;
        const Prepared prepared = appraiser.prepare(table);
        const Appraisal result = appraiser.appraise(
            prepared, trial_.may_play_fewer ? appraiser.affordable(prepared, trial_.games, kWorkOfRule) : trial_.games,
            0);
        variant.measures.all.push_back({"simple_rule_win_rate", result.win_rates[0], result.games});
    }

    Row row_of(std::size_t number) const {
        Row row;
        row.count("variant", number + 1);
        for (std::size_t i = 0; i < plan_.varied.size(); ++i)
            row.value(plan_.varied[i], plan_.matchups[number].values[i]);
        return row;
    }

    Row& add_played(Row& row, std::size_t number) const {
        const MatchupFacts& facts = variants_[number].facts;
        row.label("strategy", facts.labels[0])
            .label("game", facts.game)
            .add("rules", facts.rules)
            .count("players", facts.players())
            .add("from", facts.from);
        if (facts.turn) row.count("turn", *facts.turn);
        return row.seed(trial_.seed);
    }

    void write(const RowSink& rows) const {
        for (std::size_t number = 0; number < variants_.size(); ++number) {
            for (const Measure& measure : variants_[number].measures.all) {
                Row row = row_of(number);
                add_value(row.add("measure", measure.name)
                              .count("seat", measure.seat ? std::optional<Wide>(*measure.seat + 1) : std::nullopt),
                          measure);
                row.count("games", measure.games > 0 ? std::optional<Wide>(measure.games) : std::nullopt);
                rows.write(add_played(row, number).setting("confidence", trial_.confidence));
            }
        }
    }

    void write_distributions(const RowSink& rows) const {
        for (std::size_t number = 0; number < variants_.size(); ++number) {
            const std::optional<Observations>& seen = variants_[number].measures.seen;
            if (!seen) continue;
            const auto write_share = [&](std::string_view measure, std::int64_t value, std::uint64_t games,
                                         std::uint64_t out_of) {
                Row row = row_of(number);
                row.add("measure", measure)
                    .count("value", value)
                    .count("games", games)
                    .count("out_of", out_of)
                    .real("share_of_games", static_cast<double>(games) / static_cast<double>(out_of));
                rows.write(add_played(row, number));
            };
            for (const auto& [turns, games] : seen->lengths) write_share("turns", turns, games, seen->games);
            for (const auto& [margin, games] : seen->margins) write_share("margin", margin, games, seen->games);
            for (int part = 0; part < kPartsOfGame; ++part) {
                if (const LeadersFate& fate = seen->leaders[part]; fate.games > 0)
                    write_share("leader_wins", 100 * part / kPartsOfGame, fate.wins, fate.games);
            }
        }
    }

    void write_page(Page& page) const {
        const GameInfo& game = arguments_.game().info();
        page.note_paths(arguments_);
        Page::Section section{
            "", "", command_line(given_, trial_.seed), {{page.keep_table([&](const RowSink& rows) { write(rows); })}}};
        if (trial_.wants_games_watched())
            section.sheets.push_back({page.keep_table([&](const RowSink& rows) { write_distributions(rows); })});
        section.brief = {game.summary == kSummaryOfAnyFile ? "" : printable(game.summary),
                         rules_in_words(arguments_, plan_), findings_of(variants_, trial_.confidence),
                         method_of(variants_, trial_)};
        page.add(std::move(section));
        page.write(title_of_game(game.name));
    }

    Arguments given_;
    Arguments arguments_;  // These have the number of players as a varied name, where several were given.
    Outputs outputs_;
    Plan plan_;
    Trial trial_;
    std::optional<Page> page_;
    std::vector<ReportedVariant> variants_;
    std::vector<Resources> resources_;  // Each variant has its own, until it has been measured.
};

}  // namespace

Command report_command() {
    return {
        "report",
        Command::Operands::game_and_strategies,
        "GAME [STRATEGY]",
        "Say whether a game is fair, how long it lasts, and how much depth and suspense it has.\n"
        "Everybody plays the given strategy, or else optimal where that is quick to work out and expert elsewhere.",
        combine({{vary_option(),
                  {"players", "N", "how many play, or several sizes of table as in 2..5", "2"},
                  repeatable("measures", "NAME,...", "compute only these measures"),
                  kSecondsARoll,
                  kSecondsADecision,
                  table_option("distribution", "write the lengths, the winning margins and how often the leader wins"),
                  html_option(),
                  kGamesOfMeasure,
                  kSeed,
                  kConfidence},
                 position_options(),
                 {kBotTimeout},
                 output_options(),
                 machine_options()}),
        {"report run-for-it -o report.csv",
         "report run-for-it --rule 'ending={e}' --vary e=at-once,round --players 2..5 --html report.html",
         "report farkle threshold:300"},
        prepare_for_all<Report>};
}

}  // namespace dicelab::api
