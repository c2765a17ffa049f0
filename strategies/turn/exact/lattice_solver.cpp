// In a lattice the components are known without a search. Banking raises the total of the scores, so the only loop is a
// *round* in which everybody busts, and its values follow from its distributions as a geometric series. Rounds with the
// same total are solved side by side, from the highest total down.
#include "strategies/turn/exact/lattice_solver.h"

#include <tbb/enumerable_thread_specific.h>
#include <algorithm>

#include "base/parallel.h"
#include "strategies/turn/exact/settling.h"

namespace dicelab::turn {
namespace {

/// Returns the first position of each round, by the total of its levels.
std::vector<std::vector<std::uint32_t>> rounds_by_total(const Lattice& lattice) {
    std::vector<std::vector<std::uint32_t>> rounds(lattice.players * (lattice.levels - 1) + 1);
    Phase phase("listing positions", lattice.size_of_role);
    for (std::uint32_t number = 0; number < lattice.size_of_role; ++number) {
        phase.at(number);
        int total = 0;
        std::uint32_t later = number;
        for (int turn = 0; turn < lattice.players && later >= number; ++turn, later = lattice.after_bust(later))
            total += lattice.level_of(later);
        if (later == number) rounds[total].push_back(number);
    }
    return rounds;
}

/// Solves a few rounds at a time, so that their turns fill the optimizer's lanes. Each thread has one.
class RoundSolver {
  public:
    explicit RoundSolver(Solution& solution)
        : solution_(solution),
          found_(solution.findings),
          lattice_(found_.positions.lattice().value()),
          players_(lattice_.players),
          optimizer_(solution.turn(), *solution.rules().graph) {}

    void solve(std::span<const std::uint32_t> firsts) {
        rounds_.clear();
        turns_.clear();
        for (const std::uint32_t first : firsts) add_round(first);
        for (int pass = 0; !rounds_.empty(); ++pass) {
            improve_distributions();
            std::erase_if(rounds_, [&](Round& round) { return judge(round, pass); });
        }
    }

    std::uint64_t unsettled = 0;
    double disagreement = 0;

  private:
    struct Turn {
        std::uint32_t position;
        std::uint32_t after_bust;
        int level;
        const Distribution* opponents_distribution = nullptr;  // This is null where best play moves.
        double bust_value = 0;       // The mover's distribution takes a bust to be worth this.
        double best_bust_value = 0;  // It took a bust to be worth this in the best pass so far.
        double bank_chance = 0;
    };

    /// A round's turns go round the table once, or until the same position comes again.
    struct Round {
        std::size_t first_turn;
        std::size_t turns = 0;
        Settling settling{};
        bool is_last_pass = false;
    };

    std::span<Turn> turns_of(const Round& round) { return std::span(turns_).subspan(round.first_turn, round.turns); }

    bool wins(const Turn& turn, int units) const { return turn.level + units >= lattice_.levels; }

    /// Returns the values after the mover has banked, among which the mover's is then the last.
    std::span<const double> values_after_turn(const Turn& turn, int units) const {
        return found_.values_at(turn.after_bust + std::size_t(units) * lattice_.step_of_banking());
    }

    double value_of_banking(const Turn& turn, int units) const {
        return wins(turn, units) ? 1 : values_after_turn(turn, units).back();
    }

    void add_round(std::uint32_t first) {
        Round round{turns_.size()};
        for (std::uint32_t position = first; round.turns == 0 || position != first; ++round.turns) {
            Turn turn{position, lattice_.after_bust(position), lattice_.level_of(position)};
            if (const int role = lattice_.role_of(position); role != 0)
                turn.opponents_distribution =
                    &solution_.opponents()[role]->distribution(lattice_.position(position).standing());
            // The first guess goes on from what banking one and two units is worth. A bust must not look like a win.
            const double one = value_of_banking(turn, 1);
            turn.bust_value = wins(turn, 1) ? 0.5 : std::clamp(2 * one - value_of_banking(turn, 2), 0.0, one);
            position = turns_.emplace_back(turn).after_bust;
        }
        rounds_.push_back(round);
    }

    void improve_distributions() {
        deciding_.clear();
        // The same place of neighbouring rounds has about the same score, so its turns are about as long.
        for (std::size_t place = 0; std::cmp_less(place, players_); ++place) {
            for (const Round& round : rounds_) {
                if (place < round.turns && turns_of(round)[place].opponents_distribution == nullptr)
                    deciding_.push_back(&turns_of(round)[place]);
            }
        }
        const Rules& rules = solution_.rules();
        for (std::size_t first = 0; first < deciding_.size(); first += TurnOptimizer::kTurnsAtOnce) {
            const auto some =
                std::span(deciding_).subspan(first, std::min(TurnOptimizer::kTurnsAtOnce, deciding_.size() - first));
            std::vector<Stakes> stakes;
            stakes.reserve(some.size());
            for (const Turn* turn : some) {
                stakes.emplace_back(
                    solution_.turn(), *rules.graph, Limits(rules, turn->level * lattice_.unit), [&](TurnResult result) {
                        return result == 0 ? turn->bust_value : value_of_banking(*turn, result / lattice_.unit);
                    });
            }
            optimizer_.weigh(std::move(stakes));
            std::vector<BestDistribution> distributions = optimizer_.distributions();
            for (std::size_t lane = 0; lane < some.size(); ++lane)
                found_.distributions[some[lane]->position] = std::move(distributions[lane]);
        }
    }

    /// Adds to `banked`, by place, what each way of banking in this turn is worth times its chance.
    void follow_distribution(Turn& turn, std::span<double> banked) const {
        const Distribution& distribution = turn.opponents_distribution != nullptr
                                               ? *turn.opponents_distribution
                                               : found_.distributions[turn.position].distribution;
        turn.bank_chance = 0;
        for (const Share& share : distribution.shares) {
            const int units = share.result / lattice_.unit;
            if (units == 0) continue;
            turn.bank_chance += share.chance;
            banked[0] += share.chance * value_of_banking(turn, units);
            for (int place = 1; place < players_ && !wins(turn, units); ++place)
                banked[place] += share.chance * values_after_turn(turn, units)[place - 1];
        }
    }

    /// Sets the values of the round from its distributions. Returns the chance that anybody banks in it.
    double evaluate(std::span<Turn> turns) {
        banked_.assign(turns.size() * players_, 0);
        for (std::size_t i = 0; i < turns.size(); ++i)
            follow_distribution(turns[i], std::span(banked_).subspan(i * players_, players_));
        double somebody_banks = 0;
        for (std::size_t first = 0; first < turns.size(); ++first) {
            const std::span<double> values = found_.values_at(turns[first].position);
            std::fill(values.begin(), values.end(), 0);
            somebody_banks = 0;
            for (int later = 0, turn = static_cast<int>(first); later < players_; ++later) {
                const double is_played = 1 - somebody_banks;
                for (int place = 0, seat = later; place < players_; ++place, seat = seat + 1 == players_ ? 0 : seat + 1)
                    values[seat] += is_played * banked_[turn * players_ + place];
                somebody_banks += is_played * turns[turn].bank_chance;
                turn = std::cmp_equal(turn + 1, turns.size()) ? 0 : turn + 1;
            }
            // A round in which nobody ever banks is worth an even share, like a tie that is never broken.
            for (double& worth : values) worth = somebody_banks > 0 ? worth / somebody_banks : 1.0 / players_;
        }
        return somebody_banks;
    }

    /// Returns whether the round is done.
    bool judge(Round& round, int pass) {
        const std::span<Turn> turns = turns_of(round);
        const double somebody_banks = evaluate(turns);
        const auto found_bust_value = [&](const Turn& turn) -> double& {
            return found_.values_at(turn.after_bust).back();
        };
        double change = 0;
        for (const Turn& turn : turns) {
            if (turn.opponents_distribution == nullptr)
                change = std::max(change, std::abs(found_bust_value(turn) - turn.bust_value));
        }
        // Early passes go on until nothing changes at all, since a guess that is only nearly right would blur the ties.
        const bool is_judged = !round.is_last_pass && (change == 0 || pass >= Settling::kUnwatchedPasses);
        const bool is_best = is_judged && round.settling.is_best(change);
        if (round.is_last_pass || (is_best && round.settling.is_done())) {
            // The values from which the distributions came are kept, so that each choice can be found again from them.
            for (const Turn& turn : turns) {
                if (turn.opponents_distribution == nullptr) found_bust_value(turn) = turn.bust_value;
            }
            if (somebody_banks > 0) require_telling_choices(solution_.rules(), players_ / somebody_banks);
            unsettled += round.settling.disagreement() > 0 ? turns.size() : 0;
            disagreement = std::max(disagreement, round.settling.disagreement());
            return true;
        }
        round.is_last_pass = is_judged && round.settling.is_done();
        for (Turn& turn : turns) {
            if (is_best) turn.best_bust_value = turn.bust_value;
            turn.bust_value = round.is_last_pass             ? turn.best_bust_value
                              : round.settling.should_damp() ? (turn.bust_value + found_bust_value(turn)) / 2
                                                             : found_bust_value(turn);
        }
        return false;
    }

    const Solution& solution_;
    Findings& found_;
    Lattice lattice_;
    int players_;
    TurnOptimizer optimizer_;
    std::vector<Round> rounds_;
    std::vector<Turn> turns_;
    std::vector<const Turn*> deciding_;
    std::vector<double> banked_;
};

}  // namespace

void solve_lattice(Solution& solution) {
    constexpr std::size_t kRoundsAtOnce = 2 * TurnOptimizer::kTurnsAtOnce;
    Findings& found = solution.findings;
    const Lattice& lattice = found.positions.lattice().value();
    found.values.resize(std::size_t{lattice.size()} * lattice.players);
    // Best play has the first role, whose positions come first.
    found.distributions.resize(lattice.size_of_role);
    tbb::enumerable_thread_specific<RoundSolver> solvers([&] { return RoundSolver(solution); });
    const auto layers = rounds_by_total(lattice);
    Phase phase("solving", lattice.size());
    double done = 0;
    for (std::size_t total = layers.size(); total-- > 0;) {
        const auto& layer = layers[total];
        phase.at(done);
        for_each_index(0, (layer.size() + kRoundsAtOnce - 1) / kRoundsAtOnce, [&](std::size_t group) {
            const auto rest = std::span(layer).subspan(group * kRoundsAtOnce);
            solvers.local().solve(rest.first(std::min(kRoundsAtOnce, rest.size())));
        });
        done += static_cast<double>(layer.size()) * lattice.players;
    }
    for (const RoundSolver& solver : solvers) {
        found.unsettled += solver.unsettled;
        found.disagreement = std::max(found.disagreement, solver.disagreement);
    }
}

}  // namespace dicelab::turn
