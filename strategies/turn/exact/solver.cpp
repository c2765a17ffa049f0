// This is policy iteration. Positions are solved in components, each after those that it leads to: every position gets
// the distribution of best play against the values so far, the values then follow from the distributions, and so on
// until they agree.
#include "strategies/turn/exact/solver.h"

#include <tbb/enumerable_thread_specific.h>
#include <algorithm>
#include <numeric>

#include "base/parallel.h"
#include "base/text.h"
#include "strategies/turn/exact/component_equations.h"
#include "strategies/turn/exact/components.h"
#include "strategies/turn/exact/lattice_solver.h"
#include "strategies/turn/exact/settling.h"

namespace dicelab::turn {
namespace {

/// Holds a component while its distributions are improved.
struct Attempt {
    std::uint32_t component;
    bool is_done = false;
    Settling settling{};
    // These are of the best pass so far.
    std::vector<double> values{};
    std::vector<BestDistribution> distributions{};
};

class Solver {
  public:
    explicit Solver(Solution& solution)
        : solution_(solution),
          found_(solution.findings),
          rules_(solution.rules()),
          players_(solution.start().players),
          components_(find_components(solution)) {}

    void run() {
        found_.values.resize(found_.positions.size() * players_);
        found_.distributions.resize(found_.positions.size());
        std::vector<std::uint32_t> order(components_.all.size());
        std::iota(order.begin(), order.end(), 0);
        std::stable_sort(order.begin(), order.end(),
                         [&](auto a, auto b) { return components_.all[a].depth < components_.all[b].depth; });
        Phase phase("solving", static_cast<double>(found_.positions.size()));
        std::size_t done = 0;
        for (std::size_t next = 0; next < order.size();) {
            std::vector<Attempt> layer;
            const double done_before = static_cast<double>(done);
            for (depth_ = components_.all[order[next]].depth;
                 next < order.size() && components_.all[order[next]].depth == depth_; ++next) {
                layer.push_back({order[next]});
                done += components_.all[order[next]].size;
            }
            for (int pass = 0; !layer.empty(); ++pass) {
                phase.at(done_before);
                make_pass(layer, pass);
            }
        }
    }

  private:
    int role_of(std::uint32_t position) const { return static_cast<int>(found_.positions[position].role); }

    const Distribution& distribution_of(std::uint32_t position, const Standing& standing) const {
        return role_of(position) == 0 ? found_.distributions[position].distribution
                                      : solution_.opponents()[role_of(position)]->distribution(standing);
    }

    /// Guesses the values from the positions in which the last player to move has banked a little more.
    Values guess_values(std::uint32_t position) const {
        Values guess{};
        std::fill_n(guess.begin(), players_, players_ == 1 ? 0 : 1.0 / players_);
        const std::vector<int>& rows = solution_.turn().bankable_rows;
        const auto least_row = std::upper_bound(rows.begin(), rows.end(), 0);
        Position neighbour = found_.positions[position];
        for (int steps = 1; steps <= 2 && least_row != rows.end(); ++steps) {
            neighbour.scores[players_ - 1] += *least_row * rules_.graph->unit;
            const auto number = found_.positions.find(neighbour);
            if (!number || components_.all[components_.component_of[*number]].depth >= depth_) break;
            for (int place = 0; place < players_; ++place) {
                const double known = found_.values_at(*number)[place];
                guess[place] = steps == 1 ? known : 2 * guess[place] - known;
            }
        }
        // A bust must not look better than a win.
        for (double& worth : guess) worth = players_ == 1 ? std::min(worth, 0.0) : std::clamp(worth, 0.0, 1.0);
        return guess;
    }

    void make_pass(std::vector<Attempt>& layer, int pass) {
        std::vector<std::uint32_t> deciding;
        for (const Attempt& attempt : layer) {
            for (const std::uint32_t position : components_.positions_of(components_.all[attempt.component])) {
                if (pass == 0 && components_.all[attempt.component].loops)
                    std::copy_n(guess_values(position).begin(), players_, found_.values_at(position).begin());
                if (role_of(position) == 0) deciding.push_back(position);
            }
        }
        // Turns that are worked out together should be about as long.
        std::stable_sort(deciding.begin(), deciding.end(),
                         [&](auto a, auto b) { return found_.positions[a].scores[0] < found_.positions[b].scores[0]; });
        constexpr std::size_t kAtOnce = TurnOptimizer::kTurnsAtOnce;
        for_each_index(0, (deciding.size() + kAtOnce - 1) / kAtOnce, [&](std::size_t group) {
            improve_distributions(
                std::span(deciding).subspan(group * kAtOnce, std::min(kAtOnce, deciding.size() - group * kAtOnce)));
        });
        for_each_index(0, layer.size(), [&](std::size_t i) { judge(layer[i]); });
        for (const Attempt& attempt : layer) {
            if (!attempt.is_done || attempt.settling.disagreement() == 0) continue;
            found_.unsettled += components_.all[attempt.component].size;
            found_.disagreement = std::max(found_.disagreement, attempt.settling.disagreement());
        }
        std::erase_if(layer, [](const Attempt& attempt) { return attempt.is_done; });
    }

    void improve_distributions(std::span<const std::uint32_t> positions) {
        TurnOptimizer& optimizer = optimizers_.local();
        std::vector<Stakes> stakes;
        stakes.reserve(positions.size());
        for (const std::uint32_t position : positions) stakes.push_back(solution_.stakes_of(position));
        optimizer.weigh(std::move(stakes));
        std::vector<BestDistribution> distributions = optimizer.distributions();
        for (std::size_t i = 0; i < positions.size(); ++i)
            found_.distributions[positions[i]] = std::move(distributions[i]);
    }

    /// Returns what `ComponentEquations::solve` does.
    double follow_distributions(std::uint32_t component) {
        const auto positions = components_.positions_of(components_.all[component]);
        ComponentEquations equations(positions, components_.places, players_);
        for (const std::uint32_t position : positions) {
            equations.begin_position();
            const Standing standing = solution_.standing_of(position);
            for (const Share& share : distribution_of(position, standing).shares) {
                const Transition transition = solution_.transition(standing, role_of(position), share.result);
                const auto next = transition.next ? found_.positions.find(*transition.next) : std::nullopt;
                const bool stays = next && components_.component_of[*next] == component;
                equations.add_known(share.chance, stays ? transition.at_once : solution_.values_after(transition));
                equations.add_exit(share.chance * (stays ? 1 - transition.weight : 1));
                if (stays) equations.add_term({share.chance * transition.weight, *next, transition.seats_on});
            }
        }
        // A tie that lasts so long ends only by the minute chance of sharing it, which is no rule of the game.
        const bool breaks_tie = found_.positions[positions[0]].is_last_turn != 0;
        return equations.solve(found_, breaks_tie ? kMostSolvedTurns : std::numeric_limits<double>::infinity());
    }

    std::vector<double> current_values(std::span<const std::uint32_t> positions) const {
        std::vector<double> values;
        values.reserve(positions.size() * players_);
        for (const std::uint32_t position : positions)
            values.insert(values.end(), found_.values_at(position).begin(), found_.values_at(position).end());
        return values;
    }

    /// A component that is done keeps the values from which its distributions came, so that each choice can be found
    /// again from them.
    void judge(Attempt& attempt) {
        const auto positions = components_.positions_of(components_.all[attempt.component]);
        const std::vector<double> before = current_values(positions);
        const auto part = [&](const std::vector<double>& all, std::size_t i) {
            return std::span(all).subspan(i * players_, players_);
        };
        const double stay = follow_distributions(attempt.component);
        attempt.is_done = !components_.all[attempt.component].loops;
        if (attempt.is_done) return;
        double change = 0;
        for (std::size_t i = 0; i < positions.size(); ++i)
            change =
                std::max(change, ComponentEquations::change_between(part(before, i), found_.values_at(positions[i])));
        if (attempt.settling.is_best(change)) {
            attempt.values = before;
            attempt.distributions.clear();
            for (std::size_t i = 0; change > Settling::kSettled && i < positions.size(); ++i)
                attempt.distributions.push_back(found_.distributions[positions[i]]);
        }
        attempt.is_done = attempt.settling.is_done();
        if (attempt.is_done && std::isinf(stay) && change > Settling::kSettled) {
            throw InputError("with best play a game of {} may never end{}", printable(rules_.game),
                             rules_.ties == Ties::play_on && !rules_.ends_at_once() && players_ > 1
                                 ? ", since players can tie for ever; give --rule ties=share or ties=earlier"
                                 : "");
        }
        if (attempt.is_done && std::isfinite(stay)) require_telling_choices(rules_, stay);
        for (std::size_t i = 0; i < positions.size(); ++i) {
            const std::span<double> values = found_.values_at(positions[i]);
            if (attempt.is_done) {
                std::copy_n(part(attempt.values, i).begin(), players_, values.begin());
                if (!attempt.distributions.empty())
                    found_.distributions[positions[i]] = std::move(attempt.distributions[i]);
            } else if (attempt.settling.should_damp()) {
                for (int place = 0; place < players_; ++place)
                    values[place] = (values[place] + part(before, i)[place]) / 2;
            }
        }
    }

    Solution& solution_;
    Findings& found_;
    const Rules& rules_;
    int players_;
    Components components_;
    std::uint32_t depth_ = 0;  // The components in hand have this depth.

    tbb::enumerable_thread_specific<TurnOptimizer> optimizers_{
        [this] { return TurnOptimizer(solution_.turn(), *rules_.graph); }};
};

}  // namespace

void solve(Solution& solution) {
    solution.findings.positions.lattice() ? solve_lattice(solution) : Solver(solution).run();
}

}  // namespace dicelab::turn
