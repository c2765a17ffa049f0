#include "analysis/report/measures.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "analysis/estimates.h"
#include "base/supervision.h"
#include "sim/runner.h"

namespace dicelab {
namespace {

/// Returns the length of the game that has this rank from the shortest, or nothing if there are fewer games.
std::optional<double> length_at(const Histogram& lengths, double rank) {
    double so_far = 0;
    for (const auto& [length, games] : lengths) {
        so_far += static_cast<double>(games);
        if (so_far >= rank) return static_cast<double>(length);
    }
    return std::nullopt;
}

/// How many games lie below the true quantile is binomial, so two of the sorted lengths enclose it.
Estimate quantile(const Observations& seen, std::uint64_t percent, double confidence) {
    const auto games = static_cast<double>(seen.games);
    const double share = static_cast<double>(percent) / 100;
    const double reach = normal_bound(confidence) * std::sqrt(games * share * (1 - share));
    const std::uint64_t rank = (seen.games * percent + 99) / 100;
    const double value = length_at(seen.lengths, static_cast<double>(rank)).value();
    const double lowest_rank = std::floor(games * share - reach);
    const double low = lowest_rank < 1 ? 1 : length_at(seen.lengths, lowest_rank).value();
    return {value, low,
            length_at(seen.lengths, std::ceil(games * share + reach) + 1)
                .value_or(std::numeric_limits<double>::infinity())};
}

/// Estimates a count that has no bound. If all games had none, it is bounded as the rate of games that have any.
Estimate count_estimate(const Sample& sample, double confidence) {
    return sample.mean == 0 ? rate_estimate(sample, confidence) : mean_estimate(sample, confidence, 0, std::nullopt);
}

}  // namespace

const Estimate* Measures::find(std::string_view name) const {
    const auto found =
        std::find_if(all.begin(), all.end(), [&](const Measure& measure) { return measure.name == name; });
    return found == all.end() ? nullptr : &found->estimate;
}

std::vector<Estimate> Measures::by_seat(std::string_view name) const {
    std::vector<Estimate> rates;
    for (const Measure& measure : all) {
        if (measure.name == name) rates.push_back(measure.estimate);
    }
    return rates;
}

Estimate gap_of(std::span<const Estimate> rates) {
    const auto [least, most] = std::ranges::minmax(rates, {}, &Estimate::value);
    return {most.value - least.value, std::max(0.0, most.low - least.high), most.high - least.low,
            most.error + least.error};
}

bool Trial::wants_games_watched() const {
    return std::ranges::any_of(measures, [](const std::string& name) {
        return name != "skill" && name != "simple_rule_win_rate" && !name.starts_with("best_") &&
               !name.starts_with("head_");
    });
}

Measures measures_of(const Observations& seen, const Trial& trial) {
    const double confidence = trial.confidence;
    const auto a_game = [&](const Moments& quantity) { return Sample::per_entry(quantity, 1, seen.games); };
    const int players = static_cast<int>(seen.wins.size());
    std::vector<Measure> all;
    for (int seat = 0; players > 1 && seat < players; ++seat)
        all.push_back({"seat_win_rate", rate_estimate(a_game(seen.wins[seat]).scaled(1.0 / kWholeWin), confidence),
                       seen.games, seat});
    if (players > 1) {
        all.push_back(seen.can_end_level
                          ? Measure{"tie_rate", rate_estimate(a_game(seen.level_endings), confidence), seen.games}
                          : Measure{"tie_rate", {}});
    }
    all.push_back({"turns_mean", mean_estimate(a_game(seen.turns), confidence, 1, std::nullopt), seen.games});
    for (const auto& [name, percent] : {std::pair{"turns_p50", 50}, {"turns_p90", 90}, {"turns_p99", 99}})
        all.push_back({name, quantile(seen, percent, confidence), seen.games, std::nullopt, true});
    if (seen.can_bust)
        all.push_back({"bust_rate",
                       mean_estimate(Sample::per_game(seen.busts, seen.turns, seen.games), confidence, 0, 1),
                       seen.games});
    if (players > 1 && seen.can_have_comeback) {
        all.push_back({"lead_changes", count_estimate(a_game(seen.lead_changes), confidence), seen.games});
        all.push_back({"comeback_rate", rate_estimate(a_game(seen.comebacks), confidence), seen.games});
    }
    if (seen.games_for_decisions == 0) return {all, seen};
    const auto counted = [&](const Moments& moves) { return Sample::per_entry(moves, 1, seen.games_for_decisions); };
    const Sample rolls = counted(seen.rolls);
    const Sample decisions = counted(seen.decisions);
    const double roll = trial.seconds_a_roll / 60;
    const double decision = trial.seconds_a_decision / 60;
    const double together = counted(seen.rolls_and_decisions).scatter - rolls.scatter - decisions.scatter;
    const Sample minutes{rolls.sets, roll * rolls.mean + decision * decisions.mean,
                         std::max(0.0, roll * roll * rolls.scatter + decision * decision * decisions.scatter +
                                           roll * decision * together)};
    for (const auto& [name, sample] :
         {std::pair{"decisions", decisions}, {"rolls_mean", rolls}, {"minutes_mean", minutes}})
        all.push_back({name, count_estimate(sample, confidence), seen.games_for_decisions});
    return {all, seen};
}

Tally Trial::play(const std::shared_ptr<const Matchup>& matchup, int batch) const {
    const std::uint64_t sets = schedule().sets_for(games, matchup->players());
    std::array progress{Progress{Tally(matchup->players())}};
    Phase phase("playing", static_cast<double>(sets));
    Ledger ledger({{matchup, schedule(), {batch * sets, (batch + 1) * sets}}}, progress, isa,
                  [&](const Block& /*block*/, const BlockResult& /*result*/) {
                      phase.report(static_cast<double>(progress[0].tally.sets));
                  });
    play_all(ledger);
    return progress[0].tally;
}

Measure Trial::win_rate(std::string_view name, const std::shared_ptr<const Matchup>& matchup, int batch) const {
    const Tally tally = play(matchup, batch);
    return {name, Estimates(tally, matchup->scoring(), schedule(), confidence).win_rate(0),
            static_cast<std::uint64_t>(tally.games.sum)};
}

}  // namespace dicelab
