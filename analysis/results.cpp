#include "analysis/results.h"

#include "sim/text.h"

namespace dicelab {
namespace {

void add_measures(Row& row, const Study& study, std::size_t matchup, int seat) {
    const Tally& tally = study.progress[matchup].tally;
    const PlayerTally& player = tally.players[seat];
    const Estimates estimates = estimates_of(study, matchup);
    const bool doubles = study.facts[matchup].scoring.double_wins;
    row.count("games", tally.games.sum)
        .count("wins", player.wins.sum)
        .estimate("win_rate", estimates.win_rate(seat))
        .estimate("mean_points", estimates.mean_points(seat))
        .estimate("net_points", estimates.net_points(seat))
        .real("points_per_turn", estimates.points_per_turn(seat))
        .count("double_wins", doubles ? std::optional(player.double_wins.sum) : std::nullopt)
        .estimate("double_win_rate", doubles ? std::optional(estimates.double_win_rate(seat)) : std::nullopt)
        .count("starts", player.starts)
        .count("wins_starting", player.wins_starting)
        .estimate("first_mover_win_rate", estimates.first_mover_win_rate())
        .estimate("mean_turns", estimates.mean_turns());
}

void add_setting(Row& row, const Study& study, std::size_t matchup) {
    const MatchupFacts& facts = study.facts[matchup];
    const Schedule& schedule = study.plan.schedule;
    row.add("game", facts.game)
        .add("rules", facts.rules)
        .count("players", facts.labels.size())
        .add("first", kFirstNames[static_cast<std::size_t>(schedule.first)])
        .add("from", facts.from)
        .add("paired", schedule.paired ? "true" : "false")
        .count("seed", schedule.seed)
        .add("confidence", fmt::format("{}", study.plan.confidence))
        .add("stopped_by", "games");
}

void add_matches(Row& row, const Study& study, std::size_t matchup, int seat) {
    const Tally& tally = study.progress[matchup].tally;
    row.count("match_to", study.plan.schedule.match_to)
        .count("matches", Wide{tally.sets} * study.plan.schedule.rotations(2))
        .count("match_wins", tally.players[seat].match_wins.sum)
        .estimate("match_win_rate", estimates_of(study, matchup).match_win_rate(seat));
}

}  // namespace

Estimates estimates_of(const Study& study, std::size_t matchup) {
    return {study.progress[matchup].tally, study.facts[matchup].scoring, study.plan.schedule, study.plan.confidence};
}

Row player_row(std::size_t matchup, const MatchupFacts& facts, int seat) {
    std::vector<std::string> opponents = facts.labels;
    opponents.erase(opponents.begin() + seat);
    Row row;
    row.count("matchup", matchup + 1)
        .count("player", seat + 1)
        .label("strategy", facts.labels[seat])
        .label("opponents", join(opponents, " vs "));
    return row;
}

void write_results(const Study& study, OutputFile& file) {
    CsvWriter csv(file);
    for (std::size_t matchup = 0; matchup < study.facts.size(); ++matchup) {
        for (int seat = 0; std::cmp_less(seat, study.facts[matchup].labels.size()); ++seat) {
            Row row = player_row(matchup, study.facts[matchup], seat);
            add_measures(row, study, matchup, seat);
            add_setting(row, study, matchup);
            if (study.plan.schedule.match_to > 0) add_matches(row, study, matchup, seat);
            csv.write(row);
        }
    }
}

}  // namespace dicelab
