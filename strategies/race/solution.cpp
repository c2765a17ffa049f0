// Banking leads to positions that are already solved. A bust only passes the turn, so the rotations of a position are
// solved together: their values follow in closed form from their policies, and the policies are improved in turn.
#include "strategies/race/solution.h"

#include <limits>

#include "sim/supervision.h"
#include "sim/text.h"

namespace dicelab::race {
namespace {

constexpr std::uint64_t kMostPositions = 4'000'000;
constexpr std::uint64_t kMostDecisions = 128'000'000;

/// The most units that a turn can come to hold from `score`.
int longest_turn(const Rules& rules, int score) { return rules.advances[rules.choices(score)].back().units; }

const Rules& checked(const Rules& rules, int players) {
    require_solvable_size(rules, std::vector<int>(players, rules.goal()));
    return rules;
}

}  // namespace

void require_solvable_size(const Rules& rules, std::span<const int> needs) {
    double positions = 1;
    for (const int need : needs) positions *= need;
    const double decisions = positions * std::min(rules.choices(0), *std::max_element(needs.begin(), needs.end()));
    if (needs.size() <= kMostSolvedPlayers && positions <= kMostPositions && decisions <= kMostDecisions) return;
    const auto size = [](double count) {
        return count < 1e15 ? with_commas(static_cast<std::uint64_t>(count)) : fmt::format("{:.1e}", count);
    };
    throw InputError(
        "{} for {} players to {} is too large to solve: it has {} positions and {} decisions. "
        "The limits are {} players, {} positions and {} decisions",
        rules.game, needs.size(), rules.target, size(positions), size(decisions), kMostSolvedPlayers,
        with_commas(kMostPositions), with_commas(kMostDecisions));
}

std::string describe(const Regret& regret) {
    if (regret.positions == 0) return "";
    return fmt::format(
        "best replies cycle at {} positions, where optimal takes the choices of least regret; "
        "the largest regret is {:.2e} in win chance, at {}",
        regret.positions, regret.largest, to_text(regret.where));
}

Solution Solution::optimal(const Rules& rules, int players) { return {rules, players, nullptr}; }

Solution Solution::best_response(const Matchup& matchup) { return {matchup.rules(), matchup.players(), &matchup}; }

Solution::Solution(const Rules& rules, int players, const Matchup* matchup)
    : rules_(checked(rules, players)),
      matchup_(matchup),
      players_(players),
      roles_(matchup == nullptr ? 1 : players),
      goal_(rules.goal()),
      table_(rules, StopTable::Sees::everyone, players),
      values_(roles_ * table_.positions() * players, -1.0) {
    Phase phase("solving", table_.positions());
    for (std::size_t position = table_.positions(); position-- > 0;) {
        phase.at(table_.positions() - position);
        if (values_[index({0, position})] < 0) solve_round({0, position});
    }
}

Solution::State Solution::next(State state) const {
    // The mover's level goes from the lowest digit of the position to the highest.
    const std::size_t movers_level = state.position % goal_;
    const std::size_t others_levels = state.position / goal_;
    const std::size_t highest_digit = table_.positions() / goal_;
    return {(state.role + 1) % roles_, others_levels + movers_level * highest_digit};
}

/// When the turn passes on from `state`, with the player who just moved in the first place.
Solution::Chances Solution::chances_after(State state) const {
    const double* values = &values_[index(next(state))];
    Chances chances{values[players_ - 1]};
    std::copy_n(values, players_ - 1, chances.begin() + 1);
    return chances;
}

void Solution::set_up(Turn& turn, State state) const {
    const int score = rules_.unit * static_cast<int>(state.position % goal_);
    turn.state = state;
    turn.after_banking.assign(longest_turn(rules_, score) + 1, Chances{1});
    const int short_of_winning = std::min(rules_.need(score) - 1, longest_turn(rules_, score));
    for (int units = 1; units <= short_of_winning; ++units) {
        turn.after_banking[units] = chances_after({state.role, state.position + units});
    }
    turn.policy.assign(rules_.choices(score) + 1, 1);
    turn.policy[0] = 0;
    if (state.role != 0) copy_opponents_policy(turn);
}

void Solution::copy_opponents_policy(Turn& turn) const {
    const State state = turn.state;
    // A start that is no multiple of the unit shifts all of that player's scores.
    Scores scores = table_.scores(rules_, state.position);
    for (int place = 0; place < players_; ++place) {
        const int start = matchup_->start()[(state.role + place) % players_];
        const int shift = start - rules_.unit * rules_.level(start);
        scores[place] = std::max(start, scores[place] + shift);
    }
    Coin coin({});
    for (int units = 1; units <= rules_.choices(scores[0]); ++units) {
        turn.policy[units] =
            matchup_->strategy(state.role).stop_chance({rules_, scores, units * rules_.unit, units, coin});
    }
}

/// `reached` is room for the chance of holding each number of units.
void Solution::follow_policy(Turn& turn, std::vector<double>& reached) const {
    reached.assign(turn.after_banking.size(), 0);
    reached[0] = 1;
    turn.banked = {};
    turn.banks = 0;
    for (std::size_t units = 0; units < reached.size(); ++units) {
        const bool is_asked = units < turn.policy.size();
        const double stops = is_asked ? reached[units] * turn.policy[units] : reached[units];
        const double rolls = reached[units] - stops;
        turn.banks += stops;
        for (int place = 0; place < players_; ++place) turn.banked[place] += stops * turn.after_banking[units][place];
        if (rolls == 0) continue;
        for (const Advance& roll : rules_.advances[units]) reached[roll.units] += rolls * roll.chance;
    }
}

/// A round in which everybody busts begins again, so the chances are those given that somebody banks.
Solution::Chances Solution::value_of_round(std::span<const Turn> round, std::size_t first) const {
    Chances value{};
    double somebody_banks = 0;
    for (int later = 0; later < players_; ++later) {
        const Turn& turn = round[(first + later) % round.size()];
        const double is_played = 1 - somebody_banks;
        for (int place = 0; place < players_; ++place)
            value[(place + later) % players_] += is_played * turn.banked[place];
        somebody_banks += is_played * turn.banks;
    }
    for (double& chance : value) chance /= somebody_banks;
    return value;
}

void Solution::evaluate(std::span<Turn> round) const {
    std::vector<double> reached;
    for (Turn& turn : round) follow_policy(turn, reached);
    for (std::size_t first = 0; first < round.size(); ++first) round[first].value = value_of_round(round, first);
}

/// The turn then passes on, and the mover is last in the playing order.
double Solution::chance_after_bust(std::span<const Turn> round, std::size_t mover) const {
    return round[(mover + 1) % round.size()].value[players_ - 1];
}

template <class Follow>
void Solution::weigh(const Turn& turn, double after_bust, Follow follow) const {
    std::vector<double> gains(turn.after_banking.size());  // over a bust
    for (std::size_t units = gains.size() - 1; units > 0; --units) {
        double value = turn.after_banking[units][0];
        if (units < turn.policy.size()) {
            double roll = after_bust;
            for (const Advance& advance : rules_.advances[units]) roll += advance.chance * gains[advance.units];
            if (!follow(units, Prospects{value, roll})) value = roll;
        }
        gains[units] = value - after_bust;
    }
}

/// Returns whether any policy changed.
bool Solution::improve(std::span<Turn> round) const {
    bool changed = false;
    for (std::size_t i = 0; i < round.size(); ++i) {
        Turn& turn = round[i];
        if (turn.state.role != 0) continue;
        weigh(turn, chance_after_bust(round, i), [&](std::size_t units, Prospects prospects) {
            const double stops = prospects.roll - prospects.stop < kLeastGain ? 1 : 0;
            changed |= std::exchange(turn.policy[units], stops) != stops;
            return stops == 1;
        });
    }
    return changed;
}

double Solution::regret_of(std::span<const Turn> round) const {
    double regret = 0;
    for (std::size_t i = 0; i < round.size(); ++i) {
        if (round[i].state.role != 0) continue;
        weigh(round[i], chance_after_bust(round, i), [&](std::size_t units, Prospects prospects) {
            const bool stops = round[i].policy[units] == 1;
            regret = std::max(regret, stops ? prospects.roll - prospects.stop : prospects.stop - prospects.roll);
            return stops;
        });
    }
    return regret;
}

/// Tries every way of making the decisions on which the policies of `cycle` disagree.
void Solution::settle_by_regret(std::span<Turn> round, const std::vector<std::vector<Policy>>& cycle) {
    constexpr std::size_t kMostDisputes = 12;
    std::vector<double*> disputed;
    for (std::size_t i = 0; i < round.size(); ++i) {
        for (std::size_t units = 1; units < round[i].policy.size() && disputed.size() < kMostDisputes; ++units) {
            const auto differs = [&](const auto& policies) { return policies[i][units] != round[i].policy[units]; };
            if (std::any_of(cycle.begin(), cycle.end(), differs)) disputed.push_back(&round[i].policy[units]);
        }
    }
    // Bit i of `rolls` says whether dispute i is settled by rolling on.
    const auto regret_with = [&](unsigned rolls) {
        for (std::size_t i = 0; i < disputed.size(); ++i) *disputed[i] = (rolls >> i & 1) != 0 ? 0 : 1;
        evaluate(round);
        return regret_of(round);
    };
    unsigned best_rolls = 0;
    double least = std::numeric_limits<double>::infinity();
    for (unsigned rolls = 0; rolls < 1U << disputed.size(); ++rolls) {
        const double found = regret_with(rolls);
        if (found >= least) continue;
        least = found;
        best_rolls = rolls;
    }
    const double regret = regret_with(best_rolls);
    if (regret < 2 * kLeastGain) return;
    regret_.positions += round.size();
    if (regret <= regret_.largest) return;
    regret_.largest = regret;
    regret_.where = table_.scores(rules_, round[0].state.position);
}

void Solution::solve_round(State first) {
    std::size_t length = 0;
    for (State state = first; length == 0 || state != first; state = next(state)) set_up(round_[length++], state);
    const std::span round(round_.data(), length);

    // Nearly every round settles in a few passes, so only later ones are watched for a cycle.
    constexpr int kUnwatchedPasses = 6;
    std::vector<std::vector<Policy>> seen;
    evaluate(round);
    for (int pass = 0; improve(round); ++pass) {
        evaluate(round);
        if (pass < kUnwatchedPasses) continue;
        std::vector<Policy> policies;
        for (const Turn& turn : round) policies.push_back(turn.policy);
        if (const auto again = std::find(seen.begin(), seen.end(), policies); again != seen.end()) {
            settle_by_regret(round, {again, seen.end()});
            break;
        }
        seen.push_back(std::move(policies));
    }

    for (const Turn& turn : round) store(turn);
}

void Solution::store(const Turn& turn) {
    std::copy_n(turn.value.begin(), players_, &values_[index(turn.state)]);
    if (turn.state.role != 0) return;
    for (int units = 1; std::cmp_less(units, turn.policy.size()); ++units) {
        if (turn.policy[units] == 1) table_.set_stop(turn.state.position, units);
    }
}

std::vector<Prospects> Solution::prospects(std::size_t position) const {
    Turn turn;
    set_up(turn, {0, position});
    std::vector<Prospects> all(turn.policy.size() - 1);
    weigh(turn, chances_after(turn.state)[0], [&](std::size_t units, Prospects found) {
        all[units - 1] = found;
        return table_.stops(position, static_cast<int>(units));
    });
    return all;
}

}  // namespace dicelab::race
