#include "analysis/turn/measure.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/supervision.h"
#include "strategies/turn/heuristics.h"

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
        observer.end(outcome, was_level.value_or(false));
    }

    /// Does the same in a game with a sheet or a board, and returns how many decisions it had.
    int watch_on_sheets(const GameKey& key, Observer& observer) const {
        State state = matchup_.first_state(0);
        const Standing& standing = state.standing();
        const std::span<const int> scores(standing.scores.data(), standing.players);
        observer.begin(scores, rules_.lowest_wins ? -1 : 1);
        int decisions = 0;
        while (!standing.is_over) {
            decisions += matchup_.play_turn(state, key);
            if (shows_lead(standing)) observer.look_at(scores);
        }
        observer.end(state.outcome(), state.outcome().tied != 0);
        return decisions;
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
        : matchup_(matchup), seed_(trial.seed), by_game_(std::min(trial.games, kMostGamesCounted)) {}

    void add_to(Observations& seen) {
        const GameWatch watch(matchup_);
        const Strategy& strategy = matchup_.player(0).strategy();
        Observations unused(matchup_.players());
        Observer observer(unused);
        Phase phase("counting decisions", static_cast<double>(by_game_.size()));
        for (std::uint32_t game = 0; game < by_game_.size(); ++game) {
            phase.at(game);
            watch.watch({seed_, game}, observer, [&](const Standing& standing, std::uint32_t turn) {
                if (!strategy.sight()) return count(standing, {game, turn});
                waiting_.try_emplace(outlook_of(strategy, matchup_.rules(), standing), Alike{standing})
                    .first->second.turns.push_back({game, turn});
                if (++turns_waiting_ == kMostWaiting) count_waiting();
            });
        }
        count_waiting();
        for (const int decisions : by_game_) seen.add_decisions(decisions);
    }

  private:
    static constexpr std::uint64_t kMostGamesCounted = 10'000;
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
        by_game_[when.game] += static_cast<int>(decisions_among(steps, matchup_.rules(), standing).size());
    }

    void count_waiting() {
        for (const auto& [outlook, alike] : std::exchange(waiting_, {})) {
            for (const When when : alike.turns) count(alike.standing, when);
        }
        turns_waiting_ = 0;
    }

    const Matchup& matchup_;
    std::uint64_t seed_;
    std::vector<int> by_game_;
    std::map<Outlook, Alike> waiting_;
    std::size_t turns_waiting_ = 0;
};

/// Returns whether `threshold:` has to pick among choices that it takes for equal: two ways on with the most gain, or
/// only busts. It then takes the first, so its results rest on the order in which the file lists them.
bool leaves_threshold_to_order(const Rules& rules, const Offer& offer) {
    const PlainChoices plain(offer);
    if (plain.way_on == nullptr) return plain.stop == nullptr && offer.size() > 1;
    std::set<int> gains;
    return std::any_of(offer.begin(), offer.end(), [&](const Choice& choice) {
        // The target may forbid the higher gains.
        const bool can_be_taken = choice.goes_on() && (rules.overshoot_busts || choice.gain == plain.way_on->gain);
        return can_be_taken && !gains.insert(choice.gain).second;
    });
}

/// Returns whether a threshold has something to decide, and settles all that it does.
bool has_thresholds(const Rules& rules) {
    const Graph& graph = *rules.graph;
    bool decides = false;
    std::vector<bool> is_met(graph.nodes.size());
    for (std::vector<std::uint32_t> waiting{Graph::kOpening}; !waiting.empty();) {
        const std::uint32_t node = waiting.back();
        waiting.pop_back();
        if (is_met[node]) continue;
        is_met[node] = true;
        for (const Branch& branch : graph.nodes[node].branches) {
            const Offer& offer = graph.offers[branch.offer];
            if (leaves_threshold_to_order(rules, offer)) return false;
            const PlainChoices plain(offer);
            decides |= plain.stop != nullptr && plain.way_on != nullptr;
            for (const Choice& choice : offer) {
                if (&choice == plain.way_on || (choice.goes_on() && rules.overshoot_busts))
                    waiting.push_back(choice.next);
            }
        }
    }
    return decides && !rules.lowest_wins;
}

}  // namespace

Measures measure_game(const Matchup& matchup, const Trial& trial) {
    const Rules& rules = matchup.rules();
    const GameWatch watch(matchup);
    Observations seen =
        observe_games(matchup.players(), trial.games, [&](std::uint64_t set, Observer& observer, Observations& sums) {
            if (rules.lasting) return sums.add_decisions(watch.watch_on_sheets({trial.seed, set}, observer));
            watch.watch({trial.seed, set}, observer, [](const Standing& /*standing*/, std::uint32_t /*turn*/) {});
        });
    if (!rules.lasting) DecisionCount(matchup, trial).add_to(seen);
    // Where the lowest score wins, a turn that banks nothing is a perfect one. With a board it may be a good one.
    seen.can_bust = !rules.lowest_wins && !rules.lasting;
    seen.can_have_comeback = rules.is_race() || matchup.start().round_number() < rules.rounds;
    seen.can_end_level = !rules.ends_at_once() && (!rules.lasting || seen.level_endings.sum > 0);
    Measures measures = measures_of(seen, trial.confidence);
    if (matchup.players() == 1) return measures;

    Matchup::Players novices(matchup.players(), matchup.with_first_seat(make_random()).all_players()[0]);
    novices[0] = matchup.all_players()[0];
    measures.all.push_back(trial.win_rate("skill", std::make_shared<Matchup>(matchup.with_players(novices))));
    if (rules.lasting || !has_thresholds(rules)) return measures;
    const int most =
        std::min(rules.graph->most_points.value_or(kLargestAmount), rules.is_race() ? rules.target : kLargestAmount);
    const auto seat = [&](int points) {
        return std::make_shared<Matchup>(matchup.with_first_seat(make_threshold(points)));
    };
    add_best_threshold({rules.graph->unit, most, seat}, trial, measures);
    return measures;
}

}  // namespace dicelab::turn
