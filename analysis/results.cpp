#include "analysis/results.h"

#include "base/supervision.h"
#include "base/text.h"

namespace dicelab {
namespace {

/// Holds what is known of one player in one matchup. Whatever is missing is written as empty.
struct Measures {
    std::optional<Wide> games{}, wins{}, double_wins{}, starts{}, wins_starting{};
    std::optional<Estimate> win_rate{}, mean_points{}, net_points{}, double_win_rate{}, first_mover_win_rate{},
        mean_turns{};
    std::optional<double> points_per_turn{};
};

Measures simulated(const Study& study, std::size_t matchup, int seat) {
    const Tally& tally = study.progress[matchup].tally;
    const PlayerTally& player = tally.players[seat];
    const Estimates estimates = study.estimates(matchup);
    const bool doubles = estimates.scoring().double_wins;
    return {.games = tally.games.sum,
            .wins = player.wins.sum,
            .double_wins = doubles ? std::optional(player.double_wins.sum) : std::nullopt,
            .starts = player.starts,
            .wins_starting = player.wins_starting,
            .win_rate = estimates.win_rate(seat),
            .mean_points = estimates.mean_points(seat),
            .net_points = estimates.players() > 1 ? std::optional(estimates.net_points(seat)) : std::nullopt,
            .double_win_rate = doubles ? std::optional(estimates.double_win_rate(seat)) : std::nullopt,
            .first_mover_win_rate = estimates.first_mover_win_rate(),
            .mean_turns = estimates.mean_turns(),
            .points_per_turn = estimates.points_per_turn(seat)};
}

Measures solved(const ExactResult& result, int seat) {
    const ExactPlayer& player = result.players[seat];
    double others = -player.mean_points;
    for (const ExactPlayer& anyone : result.players) others += anyone.mean_points;
    const auto opponents = static_cast<double>(result.players.size() - 1);
    return {
        .win_rate = Estimate{player.win_rate},
        .mean_points = Estimate{player.mean_points},
        .net_points = opponents > 0 ? std::optional(Estimate{player.mean_points - others / opponents}) : std::nullopt,
        .double_win_rate = player.double_win_rate ? std::optional(Estimate{*player.double_win_rate}) : std::nullopt,
        .first_mover_win_rate = Estimate{result.first_mover_win_rate},
        .mean_turns = Estimate{result.mean_turns},
        .points_per_turn = player.points_per_turn};
}

void add_measures(Row& row, const Measures& measures) {
    const bool exact = !measures.games;
    const auto add = [&](std::string_view column, const std::optional<Estimate>& estimate) {
        if (exact && estimate) {
            row.exact(column, estimate->value);
        } else {
            row.estimate(column, estimate);
        }
    };
    row.count("games", measures.games).count("wins", measures.wins);
    add("win_rate", measures.win_rate);
    add("mean_points", measures.mean_points);
    add("net_points", measures.net_points);
    row.real("points_per_turn", measures.points_per_turn, exact ? kExactDigits : kEstimateDigits);
    row.count("double_wins", measures.double_wins);
    add("double_win_rate", measures.double_win_rate);
    row.count("starts", measures.starts).count("wins_starting", measures.wins_starting);
    add("first_mover_win_rate", measures.first_mover_win_rate);
    add("mean_turns", measures.mean_turns);
}

/// `plan` is null for an exact result, which rolled no dice.
void add_setting(Row& row, const MatchupFacts& facts, First first, const Plan* plan, std::string_view stopped) {
    const bool played = plan != nullptr;
    row.label("game", facts.game)
        .add("rules", facts.rules)
        .count("players", facts.players())
        .add("first", kFirstNames[static_cast<std::size_t>(first)])
        .add("from", facts.from)
        .flag("paired", played ? std::optional(plan->schedule.paired) : std::nullopt)
        .seed(played ? std::optional(plan->schedule.seed) : std::nullopt)
        .setting("confidence", played ? std::optional(plan->confidence) : std::nullopt)
        .add("stopped_by", stopped);
}

void add_matches(Row& row, int match_to, Wide matches, Wide wins, const Estimate& rate) {
    row.count("match_to", match_to)
        .count("matches", matches)
        .count("match_wins", wins)
        .estimate("match_win_rate", rate);
}

/// Adds the columns of ties. They are empty for a matchup without ties, in a sweep that has them elsewhere.
void add_ties(Row& row, const Study& study, std::size_t matchup, int seat) {
    if (study.facts[matchup].scoring.ties) {
        row.count("ties", study.progress[matchup].tally.ties[seat].ties.sum)
            .estimate("tie_rate", study.estimates(matchup).tie_rate(seat));
    } else {
        row.count("ties", std::nullopt).estimate("tie_rate", std::nullopt);
    }
}

Row exact_row(const ExactResult& result, const MatchupFacts& facts, First first, std::size_t matchup, int seat,
              bool with_ties) {
    Row row = player_row(matchup, facts, seat);
    add_measures(row, solved(result, seat));
    add_setting(row, facts, first, nullptr, "");
    if (facts.turn) row.count("turn", *facts.turn);
    if (with_ties) row.count("ties", std::nullopt).exact("tie_rate", result.players[seat].tie_rate);
    return row;
}

bool has_ties(const Study& study) {
    return std::any_of(study.facts.begin(), study.facts.end(), [](auto& facts) { return facts.scoring.ties; });
}

void add_sweep(Row& row, const Plan& plan, const MatchupPlan& cell, int seat) {
    row.label("role", cell.roles[seat]);
    for (std::size_t i = 0; i < plan.varied.size(); ++i) row.value(plan.varied[i], cell.values[i]);
}

}  // namespace

Row player_row(std::size_t matchup, const MatchupFacts& facts, std::optional<int> seat) {
    Row row;
    row.count("matchup", matchup + 1);
    if (!seat) return row.count("player", std::nullopt).add("strategy", "").add("opponents", "");
    std::vector<std::string> opponents = facts.labels;
    opponents.erase(opponents.begin() + *seat);
    row.count("player", *seat + 1).label("strategy", facts.labels[*seat]).label("opponents", join(opponents, " vs "));
    return row;
}

std::vector<std::string> result_columns() {
    Row row = player_row(0, {}, std::nullopt);
    add_measures(row, {});
    add_setting(row, {}, First::rotate, nullptr, "");
    add_matches(row, 0, 0, 0, {});
    const auto names = split(row.add("verdict", "").add("role", "").header(), ",");
    return {names.begin(), names.end()};
}

void write_results(const Study& study, const RowSink& rows) {
    const Plan& plan = study.plan;
    const bool with_ties = has_ties(study);
    Phase phase("writing", study.facts.size());
    for (std::size_t matchup = 0; matchup < study.facts.size(); ++matchup) {
        phase.at(matchup);
        const MatchupFacts& facts = study.facts[matchup];
        const Tally& tally = study.progress[matchup].tally;
        const Estimates estimates = study.estimates(matchup);
        for (int seat = 0; seat < facts.players(); ++seat) {
            Row row = player_row(matchup, facts, seat);
            add_measures(row, simulated(study, matchup, seat));
            add_setting(row, facts, plan.schedule.first, &plan, stopped_by(study, matchup));
            if (plan.schedule.match_to > 0) {
                add_matches(row, plan.schedule.match_to, Wide{tally.sets} * plan.schedule.rotations(facts.players()),
                            tally.players[seat].match_wins.sum, estimates.contest_win_rate(seat));
            }
            if (plan.test) row.add("verdict", plan.test->name(verdict_of(study, matchup)));
            if (study.progress[0].tally.lead)
                row.estimate("difference", study.estimates(0).lead(plan.test.value().metric == Metric::points));
            if (facts.turn) row.count("turn", *facts.turn);
            if (with_ties) add_ties(row, study, matchup, seat);
            if (plan.is_sweep()) add_sweep(row, plan, plan.matchups[matchup], seat);
            rows.write(row);
        }
    }
}

void write_exact_results(const ExactResult& result, const MatchupFacts& facts, First first, const RowSink& rows) {
    for (int seat = 0; seat < facts.players(); ++seat)
        rows.write(exact_row(result, facts, first, 0, seat, facts.scoring.ties));
}

void write_exact_sweep(const Study& study, std::span<const ExactResult> results, const RowSink& rows) {
    const Plan& plan = study.plan;
    const bool with_ties = has_ties(study);
    for (std::size_t matchup = 0; matchup < results.size(); ++matchup) {
        for (int seat = 0; seat < study.facts[matchup].players(); ++seat) {
            Row row = exact_row(results[matchup], study.facts[matchup], plan.schedule.first, matchup, seat, with_ties);
            add_sweep(row, plan, plan.matchups[matchup], seat);
            rows.write(row);
        }
    }
}

}  // namespace dicelab
