#include "analysis/turn/measure.h"

#include <algorithm>
#include <map>

#include "analysis/affordable.h"
#include "base/supervision.h"
#include "strategies/turn/heuristics.h"
#include "strategies/turn/thresholds.h"

namespace dicelab::turn {
namespace {

class GameWatch {
  public:
    explicit GameWatch(const Matchup& matchup) : matchup_(matchup), rules_(matchup.rules()), sharing_(rules_) {
        sharing_.ties = Ties::share;
    }

    /// Plays the game that the engines play. `before_turn` gets the standing and the turn's number.
    template <class BeforeTurn>
    void watch(const GameKey& key, Observer& observer, BeforeTurn before_turn) const {
        Standing standing = matchup_.start();
        const std::span<const int> scores(standing.scores.data(), standing.players);
        observer.begin(scores, rules_.lowest_wins ? -1 : 1);
        Stream dice(key, Purpose::dice);
        Outcome outcome;
        std::optional<bool> was_level;
        while (!standing.is_over) {
            const std::uint32_t turn = outcome.turns;
            count_turn(rules_, standing, outcome);
            before_turn(standing, turn);
            const TurnResult result = matchup_.player(standing.seat).play_turn(standing, key, dice, turn);
            if (!was_level && !rules_.ends_at_once()) was_level = ends_level(standing, result);
            end_turn(rules_, standing, result);
            if (result <= 0) observer.count_bust();
            if (shows_lead(standing)) observer.look_at(scores);
        }
        record_ending(standing, outcome);
        observer.end(outcome, scores, was_level.value_or(false));
    }

    /// Does the same in a game with a sheet or a board, and counts its moves too.
    void watch_on_sheets(const GameKey& key, Observer& observer, Observations& sums) const {
        State state = matchup_.first_state(0);
        const Standing& standing = state.standing();
        const std::span<const int> scores(standing.scores.data(), standing.players);
        observer.begin(scores, rules_.lowest_wins ? -1 : 1);
        MoveCount moves;
        while (!standing.is_over) {
            moves += matchup_.play_turn(state, key);
            if (shows_lead(standing)) observer.look_at(scores);
        }
        observer.end(state.outcome(), scores, state.outcome().tied != 0);
        sums.add_moves(moves.rolls, moves.decisions);
    }

  private:
    /// Where everybody gets as many turns, the scores can be compared only after a whole round.
    bool shows_lead(const Standing& standing) const {
        if (rules_.is_race() && rules_.ending != Ending::round) return true;
        return standing.clock % standing.players == 0 &&
               (rules_.is_race() || standing.clock <= rules_.rounds * standing.players);
    }

    /// Returns whether the scores end level, or nothing unless they are compared after this turn.
    std::optional<bool> ends_level(Standing standing, TurnResult result) const {
        end_turn(sharing_, standing, result);
        return standing.is_over ? std::optional((standing.contenders & (standing.contenders - 1)) != 0) : std::nullopt;
    }

    const Matchup& matchup_;
    const Rules& rules_;
    Rules sharing_;
};

/// A drawn turn has no decisions to count, so each turn of the first games is rolled again from its standing. Those
/// that play alike are rolled together, since best play works out each standing anew.
class DecisionCount {
  public:
    DecisionCount(const Matchup& matchup, const Trial& trial)
        : matchup_(matchup),
          seed_(trial.seed),
          may_count_fewer_(trial.may_play_fewer),
          by_game_(std::min(trial.games, kMostGamesCounted)) {}

    void add_to(Observations& seen) {
        const GameWatch watch(matchup_);
        const Strategy& strategy = matchup_.player(0).strategy();
        Observations unused(matchup_.players());
        Observer observer(unused);
        Phase phase("counting decisions", static_cast<double>(by_game_.size()));
        for (std::uint32_t game = 0; game < by_game_.size(); ++game) {
            phase.at(game);
            if (may_count_fewer_ && game >= kFewestGamesCounted &&
                static_cast<double>(waiting_.size()) * strategy.work_of_outlook() > kMostWork) {
                by_game_.resize(game);
                break;
            }
            watch.watch({seed_, game}, observer, [&](const Standing& standing, std::uint32_t turn) {
                if (!strategy.sight()) return count(standing, {game, turn});
                waiting_.try_emplace(outlook_of(strategy, matchup_.rules(), standing), Alike{standing})
                    .first->second.turns.push_back({game, turn});
                if (++turns_waiting_ == kMostWaiting) count_waiting();
            });
        }
        count_waiting();
        for (const MoveCount& moves : by_game_) seen.add_moves(moves.rolls, moves.decisions);
    }

  private:
    static constexpr std::uint64_t kMostGamesCounted = 10'000;
    static constexpr std::uint32_t kFewestGamesCounted = 50;
    static constexpr double kMostWork = 2.5e10;
    static constexpr std::size_t kMostWaiting = 1'000'000;

    struct When {
        std::uint32_t game;
        std::uint32_t turn;
    };

    struct Alike {
        Standing standing;
        std::vector<When> turns{};
    };

    void count(const Standing& standing, When when) {
        const std::vector<Step> steps =
            matchup_.player(standing.seat).roll_out_turn(standing, {seed_, when.game}, when.turn);
        by_game_[when.game] += {static_cast<int>(steps.size()),
                                static_cast<int>(decisions_among(steps, matchup_.rules(), standing).size())};
    }

    void count_waiting() {
        for (const auto& [outlook, alike] : std::exchange(waiting_, {})) {
            for (const When when : alike.turns) count(alike.standing, when);
        }
        turns_waiting_ = 0;
    }

    const Matchup& matchup_;
    std::uint64_t seed_;
    bool may_count_fewer_;
    std::vector<MoveCount> by_game_;
    std::map<Outlook, Alike> waiting_;
    std::size_t turns_waiting_ = 0;
};

/// Slow games are fewer. They are as many as so much work pays for, in units of about a nanosecond.
class Budget {
  public:
    Budget(const Matchup& matchup, const Trial& trial)
        : trial_(trial), work_of_game_(matchup.player(0).strategy().work_of_game()) {
        constexpr double kLeastWorkOnSheets = 2e5;
        if (matchup.rules().lasting) work_of_game_ = std::max(work_of_game_, kLeastWorkOnSheets);
    }

    Trial trial_for(double work, std::uint64_t fewest) const {
        Trial smaller = trial_;
        if (trial_.may_play_fewer) smaller.games = affordable_games(trial_.games, fewest, work / work_of_game_);
        return smaller;
    }

  private:
    Trial trial_;
    double work_of_game_;
};

/// Returns how many games give a win rate to within one percentage point, at 95% confidence.
std::uint64_t games_for_rate(double rate) { return static_cast<std::uint64_t>(40'000 * rate * (1 - rate)) + 100; }

/// Watches the games of a budget, and more of them until each seat's win rate is known that well.
Observations watch_games(const Matchup& matchup, const Budget& budget) {
    constexpr double kWork = 3e9;
    // One who plays alone has no win rate, and gets the games of a seat with this one.
    constexpr double kRateOfLonePlayer = 0.05;
    const int players = matchup.players();
    const GameWatch watch(matchup);
    Observations seen(players);
    for (double likeliest = players > 1 ? 1.0 / players : kRateOfLonePlayer;;) {
        const Trial trial = budget.trial_for(kWork, games_for_rate(likeliest));
        if (seen.games >= trial.games) return seen;
        const std::uint64_t first = seen.games;
        seen +=
            observe_games(players, trial.games - first, [&](std::uint64_t set, Observer& observer, Observations& sums) {
                if (matchup.rules().lasting) return watch.watch_on_sheets({trial.seed, first + set}, observer, sums);
                watch.watch({trial.seed, first + set}, observer,
                            [](const Standing& /*standing*/, std::uint32_t /*turn*/) {});
            });
        for (int seat = 0; players > 1 && seat < players; ++seat)
            likeliest = std::clamp(
                static_cast<double>(seen.wins[seat].sum) / kWholeWin / static_cast<double>(seen.games), likeliest, 0.5);
    }
}

constexpr double kWorkOfOtherMeasure = 1e9;
constexpr std::uint64_t kFewestGames = 1000;

Measures watched_measures(const Matchup& matchup, const Budget& budget, const Trial& trial) {
    const Rules& rules = matchup.rules();
    Observations seen = watch_games(matchup, budget);
    if (!rules.lasting && trial.wants_moves())
        DecisionCount(matchup, budget.trial_for(kWorkOfOtherMeasure, kFewestGames)).add_to(seen);
    // Where the lowest score wins, a turn that banks nothing is a perfect one. With a board it may be a good one.
    seen.can_bust = !rules.lowest_wins && !rules.lasting;
    seen.can_have_comeback = rules.is_race() || matchup.start().round_number() < rules.rounds;
    seen.can_end_level = !rules.ends_at_once() && (!rules.lasting || seen.level_endings.sum > 0);
    return measures_of(seen, trial);
}

}  // namespace

Measures measure_game(const Matchup& matchup, const Trial& trial) {
    constexpr double kWorkOfThreshold = 3e8;
    const Rules& rules = matchup.rules();
    const Budget budget(matchup, trial);
    Measures measures = trial.wants_games_watched() ? watched_measures(matchup, budget, trial) : Measures{};
    if (matchup.players() == 1) return measures;

    Matchup::Players novices(matchup.players(), matchup.with_first_seat(make_random()).all_players()[0]);
    novices[0] = matchup.all_players()[0];
    if (trial.wants("skill")) {
        measures.all.push_back(budget.trial_for(kWorkOfOtherMeasure * matchup.players(), kFewestGames)
                                   .win_rate("skill", std::make_shared<Matchup>(matchup.with_players(novices))));
    }
    const bool wants_threshold = trial.wants("best_threshold") || trial.wants("best_threshold_win_rate");
    if (!wants_threshold || rules.lasting || !has_thresholds(rules)) return measures;
    const auto seat = [&](int points) {
        return std::make_shared<Matchup>(matchup.with_first_seat(make_threshold(points)));
    };
    add_best_threshold({rules.graph->unit, highest_threshold(rules), seat},
                       budget.trial_for(kWorkOfThreshold, kFewestGames), measures);
    return measures;
}

}  // namespace dicelab::turn
