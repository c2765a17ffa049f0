#include "strategies/turn/exact/scope.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"

namespace dicelab::turn {
namespace {

constexpr double kOperandsForLookup = 600;
constexpr double kEasyWork = 2.5e11;
constexpr double kMostWork = 1.5e12;
constexpr double kMostValues = 1e8;

/// A large game may leave out commoner turns, and then says so.
constexpr std::array kRarities{kRarestTurn, 1e-9, 1e-7, 1e-5, 1e-4};

[[noreturn]] void refuse_long_turn(const Rules& rules, std::span<const double> chances, std::string_view remedy) {
    if (!chances.empty() && chances.back() > 0 && chances.back() > 0.999 * chances[chances.size() / 2] &&
        !rules.graph->most_points) {
        throw TooLargeToSolve(fmt::format("a turn of {} can gain without end and without risk, so its points have no "
                                          "bound and it cannot be solved",
                                          printable(rules.game)),
                              "A threshold can still be played; and a race that ends at once can be solved if each "
                              "gain comes with a stop");
    }
    throw TooLargeToSolve(
        fmt::format(
            "a turn of {} is too large to solve: its kinds and choices, times the points that it can hold, pass {}",
            printable(rules.game), with_commas(kMostCells)),
        remedy);
}

int first_below(std::span<const double> chances, double rarity) {
    return static_cast<int>(
        std::find_if(chances.begin(), chances.end(), [&](double chance) { return chance < rarity; }) - chances.begin());
}

class Sizer {
  public:
    Sizer(const Rules& rules, const Circuit& circuit, const Standing& start, const Folding& folding, bool is_lattice)
        : rules_(rules),
          circuit_(circuit),
          start_(start),
          folding_(folding),
          is_lattice_(is_lattice),
          unit_(rules.graph->unit) {
        const bool is_held_to_target = rules.overshoot_busts || (rules.ends_at_once() && circuit.can_always_stop);
        if (is_held_to_target) enough_ = std::max(rules.target, rules.first_bank) / unit_;
        chances_ = chances_of_long_turns(circuit, enough_, rules.graph->most_points ? 1e-300 : kRarestTurn);
    }

    Scope choose() const {
        std::optional<Scope> last;
        for (const double rarity : kRarities) {
            const std::optional<Scope> scope = scope_at(rarity);
            if (scope && fits(*scope) && scope->work <= kEasyWork) return *scope;
            // A lower horizon is no use unless it saves much.
            if (scope && (!last || !fits(*last) || scope->work < 0.8 * last->work)) last = scope;
        }
        if (!last) refuse_long_turn(rules_, chances_, kUseExpert);
        if (fits(*last)) return *last;
        if (last->work <= kMostWork && load(*last) > kMostWork) {
            refuse_to_solve(rules_, start_.players,
                            fmt::format("about {} positions, whose turns would take more than a few gigabytes to keep",
                                        rough_count(positions(*last))),
                            kUseExpert);
        }
        refuse_to_solve(rules_, start_.players,
                        fmt::format("about {} positions and {} steps of work, and the limits are {} and {}",
                                    rough_count(positions(*last)), rough_count(last->work), rough_count(kMostPositions),
                                    rough_count(kMostWork)),
                        kUseExpert);
    }

  private:
    bool fits(const Scope& scope) const {
        // A lattice keeps little for the positions in which an opponent moves.
        const double roles = is_lattice_ && folding_.has_roles ? start_.players : 1;
        return positions(scope) / roles <= kMostPositions && positions(scope) * start_.players <= kMostValues &&
               load(scope) <= kMostWork;
    }

    std::optional<Scope> scope_at(double rarity) const {
        const bool is_whole =
            rules_.graph->most_points && rarity == kRarestTurn && !chances_.empty() && chances_.back() == 0;
        const int horizon = std::min(first_below(chances_, is_whole ? 1e-300 : rarity), enough_);
        if (std::cmp_greater_equal(horizon, chances_.size())) return std::nullopt;
        Scope scope{horizon, horizon == enough_ ? 0 : chances_[horizon], folding_};
        scope.folding.ceiling = static_cast<int>(std::min<double>(kHighestScore, ceiling(horizon)));
        scope.work = work(scope);
        scope.positions = positions(scope);
        return scope;
    }

    /// Returns a score that no game that counts passes, but for ties that are broken again and again.
    double ceiling(int horizon) const {
        constexpr double kLongTurn = 0.05;
        constexpr int kPenaltiesInRow = 8;
        const int head_start = *std::max_element(start_.scores.begin(), start_.scores.end());
        const double one_turn = static_cast<double>(horizon + circuit_.reach) * unit_;
        int penalty = 0;
        for (const int some : rules_.graph->penalties) penalty = some < kHighestScore ? some : penalty;
        if (rules_.is_race()) return std::max(head_start, rules_.target) + one_turn + kPenaltiesInRow * penalty;
        const double usual_turn =
            rules_.graph->most_points ? *rules_.graph->most_points : (first_below(chances_, kLongTurn) + 1.0) * unit_;
        return head_start + one_turn + std::max(0, rules_.rounds - start_.round_number()) * usual_turn +
               (rules_.ties == Ties::play_on ? kPenaltiesInRow * penalty : 0);
    }

    double positions(const Scope& scope) const {
        const int players = start_.players;
        const double roles = folding_.has_roles ? players : 1;
        const double levels = static_cast<double>(scope.folding.ceiling) / unit_ + 1;
        const double in_turn = std::pow(levels, folding_.keeps_only_gaps ? players - 1 : players);
        if (!rules_.is_race()) {
            const int rounds = std::max(1, rules_.rounds - start_.round_number() + 1);
            return roles * rounds * players * in_turn * (folding_.keeps_only_gaps ? 1 : 0.5);
        }
        const double open = count_race_positions(rules_, start_) * (rules_.ending == Ending::round ? players : 1);
        return roles * (open + (rules_.ends_at_once() || players == 1 ? 0 : in_turn * (players - 1)));
    }

    /// Counts the results that all the turns of best play can have.
    double results(const Scope& scope) const {
        const double rows = std::min<double>(scope.horizon, enough_ / 2.0) + circuit_.reach + 1;
        return positions(scope) * rows / (folding_.has_roles ? start_.players : 1);
    }

    double work(const Scope& scope) const {
        return results(scope) * (static_cast<double>(circuit_.operands.size()) + kOperandsForLookup);
    }

    /// Returns the work, or more where keeping the distributions would take over a few gigabytes.
    double load(const Scope& scope) const {
        constexpr double kMostResults = 3e8;
        return std::max(scope.work, results(scope) / kMostResults * kMostWork);
    }

    const Rules& rules_;
    const Circuit& circuit_;
    const Standing& start_;
    Folding folding_;
    bool is_lattice_;
    int unit_;
    int enough_ = kHighestScore;  // No turn rolls on with so many units.
    std::vector<double> chances_;
};

}  // namespace

std::string rough_count(double count) {
    return count < 1e10 ? with_commas(static_cast<std::uint64_t>(count)) : fmt::format("{:.1e}", count);
}

void refuse_to_solve(const Rules& rules, int players, const std::string& what, std::string_view remedy) {
    throw TooLargeToSolve(fmt::format("{} for {} player{} is too large to solve: it has {}", printable(rules.game),
                                      players, players == 1 ? "" : "s", what),
                          remedy);
}

double count_race_positions(const Rules& rules, const Standing& start) {
    double positions = 1;
    for (int seat = 0; seat < start.players; ++seat) {
        const int lowest = rules.graph->penalties.empty() ? start.scores[seat] : 0;
        positions *= std::max(1, (rules.target - lowest + rules.graph->unit - 1) / rules.graph->unit);
    }
    return positions;
}

bool is_solved_as_lattice(const Rules& rules, const Standing& start) {
    // Under overshoot=bust, a score that no game comes to may be a dead end.
    return Lattice::suits(rules) && !rules.overshoot_busts && start.players > 1 && start.is_opening();
}

Scope scope_of_solution(const Rules& rules, const Circuit& circuit, const Standing& start, Folding folding,
                        bool is_lattice) {
    return Sizer(rules, circuit, start, folding, is_lattice).choose();
}

int least_horizon(const Circuit& circuit) {
    return first_below(chances_of_long_turns(circuit, kHighestScore, kRarities.back()), kRarities.back());
}

int horizon_of_one_turn(const Rules& rules, const Circuit& circuit) {
    // A mean weighs a rare turn by its points, so this looks further than a win chance needs.
    constexpr double kRarity = 1e-15;
    const std::vector<double> chances = chances_of_long_turns(circuit, kHighestScore / rules.graph->unit, kRarity);
    if (chances.empty() || chances.back() >= kRarestTurn) refuse_long_turn(rules, chances, kUseExpert);
    return static_cast<int>(chances.size()) - 1;
}

}  // namespace dicelab::turn
