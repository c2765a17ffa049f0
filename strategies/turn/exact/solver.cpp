// Policy iteration. Positions are solved in knots, each after those that it leads to: every position gets the law of
// best play against the worths so far, the worths then follow from the laws, and so on until they agree.
#include "strategies/turn/exact/solver.h"

#include <tbb/enumerable_thread_specific.h>
#include <algorithm>
#include <numeric>

#include "sim/parallel.h"
#include "sim/text.h"
#include "strategies/turn/exact/knot_equations.h"
#include "strategies/turn/exact/knots.h"
#include "strategies/turn/exact/lattice_solver.h"
#include "strategies/turn/exact/settling.h"

namespace dicelab::turn {
namespace {

/// A knot while its laws are improved.
struct Attempt {
    std::uint32_t knot;
    bool is_done = false;
    Settling settling{};
    // These are of the best pass so far.
    std::vector<double> worths{};
    std::vector<BestLaw> laws{};
};

class Solver {
  public:
    explicit Solver(Solution& solution)
        : solution_(solution),
          found_(solution.findings),
          rules_(solution.rules()),
          players_(solution.start().players),
          knots_(find_knots(solution)) {}

    void run() {
        found_.worths.resize(found_.positions.size() * players_);
        found_.laws.resize(found_.positions.size());
        std::vector<std::uint32_t> order(knots_.all.size());
        std::iota(order.begin(), order.end(), 0);
        std::stable_sort(order.begin(), order.end(),
                         [&](auto a, auto b) { return knots_.all[a].depth < knots_.all[b].depth; });
        Phase phase("solving", static_cast<double>(found_.positions.size()));
        std::size_t done = 0;
        for (std::size_t next = 0; next < order.size();) {
            std::vector<Attempt> layer;
            const double done_before = static_cast<double>(done);
            for (depth_ = knots_.all[order[next]].depth; next < order.size() && knots_.all[order[next]].depth == depth_;
                 ++next) {
                layer.push_back({order[next]});
                done += knots_.all[order[next]].size;
            }
            for (int pass = 0; !layer.empty(); ++pass) {
                phase.at(done_before);
                make_pass(layer, pass);
            }
        }
    }

  private:
    int role_of(std::uint32_t position) const { return static_cast<int>(found_.positions[position].role); }

    const Law& law_of(std::uint32_t position, const Standing& standing) const {
        return role_of(position) == 0 ? found_.laws[position].law
                                      : solution_.opponents()[role_of(position)]->law(standing);
    }

    /// From the positions in which the last player to move has banked a little more.
    Worths guess_worths(std::uint32_t position) const {
        Worths guess{};
        std::fill_n(guess.begin(), players_, players_ == 1 ? 0 : 1.0 / players_);
        const std::vector<int>& rows = solution_.turn().bankable_rows;
        const auto least_row = std::upper_bound(rows.begin(), rows.end(), 0);
        Position neighbour = found_.positions[position];
        for (int steps = 1; steps <= 2 && least_row != rows.end(); ++steps) {
            neighbour.scores[players_ - 1] += *least_row * rules_.graph->unit;
            const auto number = found_.positions.find(neighbour);
            if (!number || knots_.all[knots_.knot_of[*number]].depth >= depth_) break;
            for (int place = 0; place < players_; ++place) {
                const double known = found_.worths_at(*number)[place];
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
            for (const std::uint32_t position : knots_.positions_of(knots_.all[attempt.knot])) {
                if (pass == 0 && knots_.all[attempt.knot].loops)
                    std::copy_n(guess_worths(position).begin(), players_, found_.worths_at(position).begin());
                if (role_of(position) == 0) deciding.push_back(position);
            }
        }
        // Turns that are worked out together should be about as long.
        std::stable_sort(deciding.begin(), deciding.end(),
                         [&](auto a, auto b) { return found_.positions[a].scores[0] < found_.positions[b].scores[0]; });
        constexpr std::size_t kAtOnce = TurnOptimizer::kTurnsAtOnce;
        for_each_index(0, (deciding.size() + kAtOnce - 1) / kAtOnce, [&](std::size_t group) {
            improve_laws(
                std::span(deciding).subspan(group * kAtOnce, std::min(kAtOnce, deciding.size() - group * kAtOnce)));
        });
        for_each_index(0, layer.size(), [&](std::size_t i) { judge(layer[i]); });
        for (const Attempt& attempt : layer) {
            if (!attempt.is_done || attempt.settling.disagreement() == 0) continue;
            found_.unsettled += knots_.all[attempt.knot].size;
            found_.disagreement = std::max(found_.disagreement, attempt.settling.disagreement());
        }
        std::erase_if(layer, [](const Attempt& attempt) { return attempt.is_done; });
    }

    void improve_laws(std::span<const std::uint32_t> positions) {
        TurnOptimizer& optimizer = optimizers_.local();
        std::vector<Stakes> stakes;
        stakes.reserve(positions.size());
        for (const std::uint32_t position : positions) stakes.push_back(solution_.stakes_of(position));
        optimizer.weigh(std::move(stakes));
        std::vector<BestLaw> laws = optimizer.laws();
        for (std::size_t i = 0; i < positions.size(); ++i) found_.laws[positions[i]] = std::move(laws[i]);
    }

    /// Returns what `KnotEquations::solve` does.
    double follow_laws(std::uint32_t knot) {
        const auto positions = knots_.positions_of(knots_.all[knot]);
        KnotEquations equations(positions, knots_.places, players_);
        for (const std::uint32_t position : positions) {
            equations.begin_position();
            const Standing standing = solution_.standing_of(position);
            for (const Share& share : law_of(position, standing).shares) {
                const Sequel sequel = solution_.sequel(standing, role_of(position), share.result);
                const auto next = sequel.next ? found_.positions.find(*sequel.next) : std::nullopt;
                const bool stays = next && knots_.knot_of[*next] == knot;
                equations.add_known(share.chance, stays ? sequel.at_once : solution_.worths_of(sequel));
                equations.add_exit(share.chance * (stays ? 1 - sequel.weight : 1));
                if (stays) equations.add_term({share.chance * sequel.weight, *next, sequel.seats_on});
            }
        }
        // A tie that lasts so long ends only by the minute chance of sharing it, which is no rule of the game.
        const bool breaks_tie = found_.positions[positions[0]].is_last_turn != 0;
        return equations.solve(found_, breaks_tie ? kMostSolvedTurns : std::numeric_limits<double>::infinity());
    }

    std::vector<double> worths_of(std::span<const std::uint32_t> positions) const {
        std::vector<double> worths;
        worths.reserve(positions.size() * players_);
        for (const std::uint32_t position : positions)
            worths.insert(worths.end(), found_.worths_at(position).begin(), found_.worths_at(position).end());
        return worths;
    }

    /// A knot that is done keeps the worths from which its laws came, so that each choice can be found again from them.
    void judge(Attempt& attempt) {
        const auto positions = knots_.positions_of(knots_.all[attempt.knot]);
        const std::vector<double> before = worths_of(positions);
        const auto part = [&](const std::vector<double>& all, std::size_t i) {
            return std::span(all).subspan(i * players_, players_);
        };
        const double stay = follow_laws(attempt.knot);
        attempt.is_done = !knots_.all[attempt.knot].loops;
        if (attempt.is_done) return;
        double change = 0;
        for (std::size_t i = 0; i < positions.size(); ++i)
            change = std::max(change, KnotEquations::change_between(part(before, i), found_.worths_at(positions[i])));
        if (attempt.settling.is_best(change)) {
            attempt.worths = before;
            attempt.laws.clear();
            for (std::size_t i = 0; change > Settling::kSettled && i < positions.size(); ++i)
                attempt.laws.push_back(found_.laws[positions[i]]);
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
            const std::span<double> worths = found_.worths_at(positions[i]);
            if (attempt.is_done) {
                std::copy_n(part(attempt.worths, i).begin(), players_, worths.begin());
                if (!attempt.laws.empty()) found_.laws[positions[i]] = std::move(attempt.laws[i]);
            } else if (attempt.settling.should_damp()) {
                for (int place = 0; place < players_; ++place)
                    worths[place] = (worths[place] + part(before, i)[place]) / 2;
            }
        }
    }

    Solution& solution_;
    Findings& found_;
    const Rules& rules_;
    int players_;
    Knots knots_;
    std::uint32_t depth_ = 0;  // of the knots in hand

    tbb::enumerable_thread_specific<TurnOptimizer> optimizers_{
        [this] { return TurnOptimizer(solution_.turn(), *rules_.graph); }};
};

}  // namespace

void solve(Solution& solution) {
    solution.findings.positions.lattice() ? solve_lattice(solution) : Solver(solution).run();
}

}  // namespace dicelab::turn
