#include "strategies/turn/expert/check.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "base/interrupt.h"
#include "base/parallel.h"
#include "base/text.h"
#include "strategies/too_large.h"
#include "strategies/turn/exact/best_play.h"
#include "strategies/turn/expert/learned_play.h"
#include "strategies/turn/heuristics.h"
#include "strategies/turn/lasting/sheet_play.h"
#include "strategies/turn/thresholds.h"

namespace dicelab::turn {
namespace {

constexpr std::uint64_t kFirstCheckedSet = std::uint64_t{1} << 62;
/// A yardstick that is only as strong as the expert leads by so many standard errors once in 10,000 checks.
constexpr double kClearLead = 3.7;

/// A duel sets one player against a table of others, or else lets both play alone on the same dice.
class Duel {
  public:
    Duel(const Knowledge& knowledge, const Duellist& one, const Duellist& other)
        : rules_(*knowledge.rules), players_(knowledge.players), one_(one), other_(other) {}

    Yardstick play(double most_work) const {
        constexpr std::uint64_t kMostGames = 200'000;
        constexpr int kGamesAtOnce = 32;
        std::vector<Pair> pairs(std::size_t((kGamesAtOnce + players_ - 1) / players_) * players_);
        Yardstick found{other_.name};
        double work = 0;
        double squares = 0;
        do {
            for_each_index(0, pairs.size(), [&](std::size_t i) { pairs[i] = play_pair(found.games + i); });
            for (const Pair& pair : pairs) {
                found.own_result += pair.own;
                found.their_result += pair.theirs;
                squares += (pair.own - pair.theirs) * (pair.own - pair.theirs);
                work += pair.work;
            }
            found.games += pairs.size();
        } while (work < most_work && found.games < kMostGames);
        const auto games = static_cast<double>(found.games);
        found.own_result /= games;
        found.their_result /= games;
        const double lead = lead_in(found);
        // A share of wins may show no scatter in a few games, but it has some.
        const double least_variance = players_ > 1 ? found.their_result * (1 - found.their_result) : 0;
        found.error = std::sqrt(std::max({0.0, squares / games - lead * lead, lead < 0 ? least_variance : 0}) / games);
        found.is_clearly_stronger = lead < -kClearLead * found.error;
        return found;
    }

    double lead_in(const Yardstick& found) const {
        const bool is_less_better = players_ == 1 && (rules_.has_target() || rules_.lowest_wins);
        return (found.own_result - found.their_result) * (is_less_better ? -1 : 1);
    }

  private:
    struct Pair {
        double own = 0;
        double theirs = 0;
        double work = 0;
    };

    /// Returns the result of the first seat. A game that goes on and on counts as it stands, or as an even share.
    double play_game(const Duellist& first, std::uint64_t game, double& work) const {
        constexpr int kMostMoves = 40'000;
        const GameKey key{0, kFirstCheckedSet + game / players_};
        State state = opening_state(rules_, players_, static_cast<int>(game % players_));
        for (int moves = 0; moves < kMostMoves && state.next() != State::Next::nothing; ++moves) {
            const Duellist& mover = state.seat() == 0 ? first : other_;
            work += (rules_.lasting ? 300 : 80) + (state.begins_turn() ? mover.work_of_turn : 0);
            state.apply(state.next_move(*mover.strategy, key));
        }
        const Standing& end = state.standing();
        if (players_ == 1) return rules_.has_target() ? static_cast<int>(state.turns_played()) : end.scores[0];
        return end.is_over ? (end.contenders & 1) / static_cast<double>(std::popcount(end.contenders)) : 1.0 / players_;
    }

    Pair play_pair(std::uint64_t game) const {
        throw_if_interrupted();
        Pair pair;
        pair.own = play_game(one_, game, pair.work);
        pair.theirs = players_ == 1 ? play_game(other_, game, pair.work) : 1.0 / players_;
        return pair;
    }

    const Rules& rules_;
    int players_;
    const Duellist& one_;
    const Duellist& other_;
};

/// Play as if alone has no answer in a position that only company leads to. That must not stop the check.
class OrFirstChoice final : public Strategy {
  public:
    explicit OrFirstChoice(std::shared_ptr<const Strategy> strategy) : strategy_(std::move(strategy)) {}

    std::size_t choose(const Decision& decision) const override {
        try {
            return strategy_->choose(decision);
        } catch (const InputError&) {
            return 0;
        }
    }

  private:
    std::shared_ptr<const Strategy> strategy_;
};

/// Rising thresholds each meet a table of the best so far, until several in a row have lost by more than a standard
/// error.
Duellist best_threshold(const Survey& survey, double work) {
    constexpr int kLossesInRow = 3;
    constexpr double kUsualDuels = 16;
    const Rules& rules = *survey.knowledge->rules;
    const auto threshold = [](int points) {
        return Duellist{fmt::format("threshold:{}", points), make_threshold(points)};
    };
    const int unit = rules.graph->unit;
    const int most = rules.lasting ? survey.most_points : highest_threshold(rules);
    int points = std::max(unit, rules.least_bank);
    Duellist best = threshold(points);
    for (int losses = 0; losses < kLossesInRow && points < most;) {
        points += std::max(1, points / unit / 4) * unit;
        const Duellist next = threshold(points);
        const Duel duel(*survey.knowledge, next, best);
        const Yardstick found = duel.play(work / kUsualDuels);
        losses = duel.lead_in(found) < -found.error ? losses + 1 : 0;
        if (duel.lead_in(found) > 0) best = next;
    }
    return best;
}

}  // namespace

std::vector<Duellist> find_opponents(const Survey& survey, double work, Resources& resources) {
    constexpr double kWorkOfLoneTurn = 5e4;
    const Knowledge& knowledge = *survey.knowledge;
    const Rules& rules = *knowledge.rules;
    std::vector<Duellist> all;
    if (rules.lasting ? survey.most_points > 0 && !rules.lowest_wins : has_thresholds(rules))
        all.push_back(best_threshold(survey, work));
    if (knowledge.lone_solution) {
        all.push_back({"optimal:goal=points",
                       std::make_shared<OrFirstChoice>(
                           make_lone_play(knowledge.rules, opening_state(rules, knowledge.players), resources)),
                       kWorkOfLoneTurn});
    } else if (!rules.lasting) {
        try {
            all.push_back({"optimal:goal=points", make_most_points(rules, resources)});
        } catch (const TooLargeToSolve&) {
            // The game has no such player.
        }
    }
    if (all.empty()) all.push_back({"random", make_random()});
    return all;
}

Yardstick measure_expert(const Survey& survey, const Duellist& opponent, double work) {
    const Knowledge& knowledge = *survey.knowledge;
    const Duellist expert{"expert", make_learned_play(survey.knowledge),
                          knowledge.work_of_game / knowledge.turns_of_game};
    return Duel(knowledge, expert, opponent).play(work);
}

std::string describe_check(const Knowledge& knowledge, const std::string& name) {
    constexpr double kReach = 1.96;  // So many standard errors make a 95% interval.
    // Wilson's interval has a width even where the expert has won every game.
    const auto describe_rate = [](double rate, double games) {
        const double weight = kReach * kReach / games;
        const double middle = (rate + weight / 2) / (1 + weight);
        const double reach = std::sqrt(weight * rate * (1 - rate) + weight * weight / 4) / (1 + weight);
        return fmt::format("{:.1f}% ({:.1f} to {:.1f})", 100 * rate, 100 * std::max(0.0, middle - reach),
                           100 * (middle + reach));
    };
    const int players = knowledge.players;
    std::vector<std::string> results;
    for (const Yardstick& yardstick : knowledge.yardsticks) {
        const std::string other = printable(yardstick.strategy);
        results.push_back(
            players > 1 ? fmt::format("{} against {}",
                                      describe_rate(yardstick.own_result, static_cast<double>(yardstick.games)), other)
                        : fmt::format("{:.2f} {} where {} had {:.2f} (the gap is known to ±{:.2f})",
                                      yardstick.own_result, knowledge.rules->has_target() ? "turns" : "points", other,
                                      yardstick.their_result, kReach * yardstick.error));
    }
    if (results.empty()) return {};
    return fmt::format("{} learned from {} games for {} player{}. On fresh dice it {} {}{}.\n", name,
                       with_commas(knowledge.games), players, players == 1 ? "" : "s", players == 1 ? "had" : "won",
                       join(results, ", and "),
                       players > 2 ? fmt::format(", where {:.1f}% is an even share", 100.0 / players) : "");
}

std::string describe_failure(const Knowledge& knowledge, const std::string& name) {
    return fmt::format(
        "{} has failed to learn {} for {}: it is clearly weaker than {}", name, printable(knowledge.rules->game),
        knowledge.players,
        printable(std::ranges::find_if(knowledge.yardsticks, &Yardstick::is_clearly_stronger)->strategy));
}

}  // namespace dicelab::turn
