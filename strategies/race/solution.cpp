// Banking leads to positions that are already solved. A bust only passes the turn, so the rotations of a position are
// solved together: their values follow in closed form from their policies, and the policies are improved in turn.
#include "strategies/race/solution.h"

#include <limits>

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
    for (std::size_t position = table_.positions(); position-- > 0;) {
        throw_if_interrupted();
        if (values_[index({0, position})] < 0) solve_round({0, position});
    }
}

Solution::State Solution::next(State state) const {
    return {(state.role + 1) % roles_, state.position / goal_ + state.position % goal_ * (table_.positions() / goal_)};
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
    for (int units = 1; units < std::min<int>(rules_.need(score), turn.after_banking.size()); ++units) {
        turn.after_banking[units] = chances_after({state.role, state.position + units});
    }
    turn.policy.assign(rules_.choices(score) + 1, 1);
    turn.policy[0] = 0;
    if (state.role == 0) return;
    // A start that is no multiple of the unit shifts all of that player's scores.
    Scores scores = table_.scores(rules_, state.position);
    for (int place = 0; place < players_; ++place) {
        const int start = matchup_->start()[(state.role + place) % players_];
        scores[place] = std::max(start, scores[place] + start - rules_.unit * rules_.level(start));
    }
    Coin coin({});
    for (int units = 1; units <= rules_.choices(scores[0]); ++units) {
        turn.policy[units] =
            matchup_->strategy(state.role).stop_chance({rules_, scores, units * rules_.unit, units, coin});
    }
}

void Solution::evaluate(std::span<Turn> round) const {
    std::vector<double> reached;
    for (Turn& turn : round) {
        reached.assign(turn.after_banking.size(), 0);
        reached[0] = 1;
        turn.banked = {};
        turn.banks = 0;
        for (std::size_t units = 0; units < reached.size(); ++units) {
            const double stops = reached[units] * (units < turn.policy.size() ? turn.policy[units] : 1);
            turn.banks += stops;
            for (int place = 0; place < players_; ++place)
                turn.banked[place] += stops * turn.after_banking[units][place];
            if (stops == reached[units]) continue;
            for (const Advance& roll : rules_.advances[units])
                reached[roll.units] += (reached[units] - stops) * roll.chance;
        }
    }
    for (std::size_t first = 0; first < round.size(); ++first) {
        Chances value{};
        double banks = 0;
        for (int later = 0; later < players_; ++later) {
            const Turn& turn = round[(first + later) % round.size()];
            for (int place = 0; place < players_; ++place)
                value[(place + later) % players_] += (1 - banks) * turn.banked[place];
            banks += (1 - banks) * turn.banks;
        }
        for (int place = 0; place < players_; ++place) round[first].value[place] = value[place] / banks;
    }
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
        weigh(turn, round[(i + 1) % round.size()].value[players_ - 1], [&](std::size_t units, Prospects prospects) {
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
        weigh(round[i], round[(i + 1) % round.size()].value[players_ - 1], [&](std::size_t units, Prospects prospects) {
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
    const auto regret_with = [&](unsigned rolls) {
        for (std::size_t i = 0; i < disputed.size(); ++i) *disputed[i] = (rolls >> i & 1) != 0 ? 0 : 1;
        evaluate(round);
        return regret_of(round);
    };
    std::pair<double, unsigned> best{std::numeric_limits<double>::infinity(), 0};
    for (unsigned rolls = 0; rolls < 1U << disputed.size(); ++rolls) best = std::min(best, {regret_with(rolls), rolls});
    const double regret = regret_with(best.second);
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

    for (const Turn& turn : round) {
        std::copy_n(turn.value.begin(), players_, &values_[index(turn.state)]);
        for (int units = 1; turn.state.role == 0 && std::cmp_less(units, turn.policy.size()); ++units) {
            if (turn.policy[units] == 1) table_.set_stop(turn.state.position, units);
        }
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
