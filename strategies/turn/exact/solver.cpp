// Policy iteration. Positions are solved in knots, each after those that it leads to: every position gets the law of
// best play against the worths so far, the worths then follow from the laws, and so on until they agree.
#include "strategies/turn/exact/solver.h"

#include <algorithm>
#include <numeric>

#include "sim/parallel.h"
#include "sim/text.h"
#include "sim/turn/components.h"

namespace dicelab::turn {
namespace {

/// Positions that lead to each other: by busts, by penalties, or by ties that are broken again.
struct Knot {
    std::uint32_t first;  // in `Solver::in_knots_`
    std::uint32_t size;
    std::uint32_t depth;  // it leads only to knots of less
    bool loops;
};

/// A knot while its laws are improved.
struct Attempt {
    std::uint32_t knot;
    bool is_done = false;

    // Of the pass that came nearest to agreeing with itself, in case none does.
    double least_change = std::numeric_limits<double>::infinity();
    int passes_since = 0;
    std::vector<Worths> worths{};
    std::vector<BestLaw> laws{};
};

/// The worths of a knot under fixed laws.
class KnotEquations {
  public:
    KnotEquations(std::span<const std::uint32_t> positions, int players) : positions_(positions), players_(players) {}

    struct Term {
        double chance;
        std::uint32_t position;
        int seats_on;
    };

    void begin_position() {
        known_.emplace_back();
        ends_.push_back(terms_.size());
    }

    void add_known(double chance, const Worths& worths) {
        for (int place = 0; place < players_; ++place) known_.back()[place] += chance * worths[place];
    }

    void add_term(Term term) {
        terms_.push_back(term);
        ++ends_.back();
    }

    /// By Gauss-Seidel, from the worths as they are. Laws under which the game never ends have no solution, so it may
    /// stop short; the next laws then do better.
    void solve(std::vector<Worths>& all) const {
        const std::size_t most_sweeps = std::clamp<std::size_t>(20'000'000 / (terms_.size() + 1), 2'000, 200'000);
        for (std::size_t sweep = 0; sweep < most_sweeps; ++sweep) {
            throw_if_interrupted();
            bool has_changed = false;
            for (std::size_t i = 0, term = 0; i < positions_.size(); ++i) {
                Worths worths = known_[i];
                for (; term < ends_[i]; ++term) {
                    const Term& own = terms_[term];
                    for (int place = 0, seat = own.seats_on; place < players_;
                         ++place, seat = seat + 1 == players_ ? 0 : seat + 1)
                        worths[seat] += own.chance * all[own.position][place];
                }
                has_changed |= change_between(std::exchange(all[positions_[i]], worths), worths) > 1e-15;
            }
            if (!has_changed || terms_.empty()) return;
        }
    }

    /// Relative, for worths above 1.
    static double change_between(const Worths& before, const Worths& after) {
        double change = 0;
        for (std::size_t place = 0; place < before.size(); ++place)
            change = std::max(change, std::abs(after[place] - before[place]));
        return change / std::max(1.0, std::abs(after[0]));
    }

  private:
    std::span<const std::uint32_t> positions_;
    int players_;
    std::vector<Worths> known_;
    std::vector<std::size_t> ends_;
    std::vector<Term> terms_;
};

class Solver {
  public:
    explicit Solver(Solution& solution)
        : solution_(solution), found_(solution.findings), rules_(solution.rules()), players_(solution.start().players) {
        for (auto penalty = rules_.graph->penalties.rbegin(); penalty != rules_.graph->penalties.rend(); ++penalty)
            results_.push_back(-*penalty);
        results_.push_back(0);
        for (const int row : solution.turn().bankable_rows) {
            if (row > 0) results_.push_back(row * rules_.graph->unit);
        }
    }

    void run() {
        find_knots();
        found_.worths.resize(found_.positions.size());
        found_.laws.resize(found_.positions.size());
        std::vector<std::uint32_t> order(knots_.size());
        std::iota(order.begin(), order.end(), 0);
        std::stable_sort(order.begin(), order.end(), [&](auto a, auto b) { return knots_[a].depth < knots_[b].depth; });
        Phase phase("solving", static_cast<double>(found_.positions.size()));
        std::size_t done = 0;
        for (std::size_t next = 0; next < order.size();) {
            std::vector<Attempt> layer;
            const double done_before = static_cast<double>(done);
            for (depth_ = knots_[order[next]].depth; next < order.size() && knots_[order[next]].depth == depth_;
                 ++next) {
                layer.push_back({order[next]});
                done += knots_[order[next]].size;
            }
            for (int pass = 0; !layer.empty(); ++pass) {
                phase.at(done_before);
                make_pass(layer, pass);
            }
        }
    }

  private:
    std::span<std::uint32_t> positions_of(const Knot& knot) {
        return std::span(in_knots_).subspan(knot.first, knot.size);
    }
    int role_of(std::uint32_t position) const { return static_cast<int>(found_.positions[position].role); }

    const Law& law_of(std::uint32_t position, const Standing& standing) const {
        return role_of(position) == 0 ? found_.laws[position].law
                                      : solution_.opponents()[role_of(position)]->law(standing);
    }

    /// The next position that a turn of `position` can lead to; `cursor` counts its results.
    std::optional<std::uint32_t> next_successor(std::uint32_t position, std::size_t& cursor) {
        const Standing standing = solution_.standing_of(position);
        const Limits limits(rules_, standing.score());
        const UnrolledTurn& turn = solution_.turn();
        const int most = std::min(limits.most_points, (turn.last_row(limits) + turn.circuit->reach) * turn.unit);
        const Law* fixed = role_of(position) == 0 ? nullptr : &law_of(position, standing);
        while (cursor < (fixed != nullptr ? fixed->shares.size() : results_.size())) {
            const TurnResult result = fixed != nullptr ? fixed->shares[cursor++].result : results_[cursor++];
            if (fixed == nullptr && result > most) break;
            if (fixed == nullptr && result > 0 && result < limits.least_bank) continue;
            const Sequel sequel = solution_.sequel(standing, role_of(position), result);
            if (!sequel.next) continue;
            const std::uint32_t next = add_position(*sequel.next);
            if (next == position) leads_to_itself_[position] = true;
            if (knot_of_[next] != kOpen) {
                least_depth_[position] = std::max(least_depth_[position], knots_[knot_of_[next]].depth + 1);
                continue;
            }
            if (std::exchange(last_entered_[position], next) == next) continue;
            --cursor;  // to come back to it, once its depth may be known
            return next;
        }
        return std::nullopt;
    }

    std::uint32_t add_position(const Position& position) {
        const std::uint32_t number = found_.positions.add(position);
        if (number < knot_of_.size()) return number;
        if (number >= 2 * kMostPositions)
            refuse_to_solve(rules_, players_, fmt::format("more than {} positions", rough_count(2 * kMostPositions)),
                            "optimal:goal=points needs no solution");
        knot_of_.push_back(kOpen);
        last_entered_.push_back(kOpen);
        least_depth_.push_back(0);
        leads_to_itself_.push_back(false);
        return number;
    }

    void find_knots() {
        Phase phase("listing positions", 0);
        ComponentSearch search;
        const auto next = [&](std::uint32_t position, std::size_t& cursor) {
            phase.at(0);
            return next_successor(position, cursor);
        };
        const auto close = [&](std::span<const std::uint32_t> positions) {
            Knot knot{static_cast<std::uint32_t>(in_knots_.size()), static_cast<std::uint32_t>(positions.size()), 0,
                      positions.size() > 1};
            for (const std::uint32_t position : positions) {
                knot_of_[position] = static_cast<std::uint32_t>(knots_.size());
                knot.depth = std::max(knot.depth, least_depth_[position]);
                knot.loops |= leads_to_itself_[position];
            }
            in_knots_.insert(in_knots_.end(), positions.begin(), positions.end());
            // Most turns lead to higher scores, so a sweep from those carries its news furthest.
            const auto is_later = [&](auto a, auto b) {
                return found_.positions[a].total() > found_.positions[b].total();
            };
            std::stable_sort(positions_of(knot).begin(), positions_of(knot).end(), is_later);
            knots_.push_back(knot);
        };
        for (int starter = 0; starter < (solution_.opponents().empty() ? 1 : players_); ++starter) {
            Standing start = solution_.start();
            start.seat = starter;
            if (starter == 0 || start.clock == 0)
                search.explore(add_position(solution_.scope().folding.fold(rules_, start)), next, close);
        }
    }

    /// From the positions in which the last player to move has banked a little more.
    Worths guess_worths(std::uint32_t position) const {
        Worths guess{};
        std::fill_n(guess.begin(), players_, players_ == 1 ? 0 : 1.0 / players_);
        const auto least_gain = std::upper_bound(results_.begin(), results_.end(), 0);
        Position neighbour = found_.positions[position];
        for (int steps = 1; steps <= 2 && least_gain != results_.end(); ++steps) {
            neighbour.scores[players_ - 1] += *least_gain;
            const auto number = found_.positions.find(neighbour);
            if (!number || knots_[knot_of_[*number]].depth >= depth_) break;
            for (int place = 0; place < players_; ++place) {
                const double known = found_.worths[*number][place];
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
            for (const std::uint32_t position : positions_of(knots_[attempt.knot])) {
                if (pass == 0 && knots_[attempt.knot].loops) found_.worths[position] = guess_worths(position);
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
        for_each_index(0, layer.size(), [&](std::size_t i) { judge(layer[i], pass); });
        for (const Attempt& attempt : layer) {
            if (!attempt.is_done || attempt.worths.empty() || attempt.least_change < 1e-9) continue;
            found_.unsettled += knots_[attempt.knot].size;
            found_.disagreement = std::max(found_.disagreement, attempt.least_change);
        }
        std::erase_if(layer, [](const Attempt& attempt) { return attempt.is_done; });
    }

    void improve_laws(std::span<const std::uint32_t> positions) {
        std::unique_ptr<TurnOptimizer> optimizer;
        if (const std::lock_guard lock(idle_mutex_); !idle_.empty()) {
            optimizer = std::move(idle_.back());
            idle_.pop_back();
        }
        if (!optimizer) optimizer = std::make_unique<TurnOptimizer>(solution_.turn(), *rules_.graph);
        std::vector<Stakes> stakes;
        stakes.reserve(positions.size());
        for (const std::uint32_t position : positions) stakes.push_back(solution_.stakes_of(position));
        optimizer->weigh(std::move(stakes));
        std::vector<BestLaw> laws = optimizer->laws();
        for (std::size_t i = 0; i < positions.size(); ++i) found_.laws[positions[i]] = std::move(laws[i]);
        const std::lock_guard lock(idle_mutex_);
        idle_.push_back(std::move(optimizer));
    }

    void follow_laws(std::uint32_t knot) {
        const auto positions = positions_of(knots_[knot]);
        KnotEquations equations(positions, players_);
        for (const std::uint32_t position : positions) {
            equations.begin_position();
            const Standing standing = solution_.standing_of(position);
            for (const Share& share : law_of(position, standing).shares) {
                const Sequel sequel = solution_.sequel(standing, role_of(position), share.result);
                const auto next = sequel.next ? found_.positions.find(*sequel.next) : std::nullopt;
                const bool stays = next && knot_of_[*next] == knot;
                equations.add_known(share.chance, stays ? sequel.at_once : solution_.worths_of(sequel));
                if (stays) equations.add_term({share.chance, *next, sequel.seats_on});
            }
        }
        equations.solve(found_.worths);
    }

    /// A knot that is done keeps the worths from which its laws came, so that each choice can be found again from them.
    void judge(Attempt& attempt, int pass) {
        constexpr double kSettled = 2e-12;
        constexpr int kUnwatchedPasses = 6;
        constexpr int kPatience = 8;
        constexpr int kMostPasses = 300;
        const auto positions = positions_of(knots_[attempt.knot]);
        std::vector<Worths> before;
        for (const std::uint32_t position : positions) before.push_back(found_.worths[position]);
        follow_laws(attempt.knot);
        attempt.is_done = !knots_[attempt.knot].loops;
        if (attempt.is_done) return;

        double change = 0;
        for (std::size_t i = 0; i < positions.size(); ++i)
            change = std::max(change, KnotEquations::change_between(before[i], found_.worths[positions[i]]));
        if (change > kSettled && pass < kUnwatchedPasses) return;
        if (++attempt.passes_since; change < attempt.least_change) {
            attempt = {attempt.knot, false, change, 0, before};
            for (std::size_t i = 0; change > kSettled && i < positions.size(); ++i)
                attempt.laws.push_back(found_.laws[positions[i]]);
        }
        attempt.is_done = change <= kSettled || attempt.passes_since == kPatience || pass == kMostPasses;
        for (std::size_t i = 0; i < positions.size(); ++i) {
            Worths& worths = found_.worths[positions[i]];
            if (attempt.is_done) {
                worths = attempt.worths[i];
                if (!attempt.laws.empty()) found_.laws[positions[i]] = std::move(attempt.laws[i]);
            } else if (attempt.passes_since > 0) {
                // Half a step may break out of the circle.
                for (int place = 0; place < players_; ++place) worths[place] = (worths[place] + before[i][place]) / 2;
            }
        }
    }

    static constexpr std::uint32_t kOpen = ~0U;

    Solution& solution_;
    Findings& found_;
    const Rules& rules_;
    int players_;
    std::vector<TurnResult> results_;  // all that a turn can have, rising

    std::vector<Knot> knots_;
    std::vector<std::uint32_t> in_knots_;
    std::uint32_t depth_ = 0;  // of the knots in hand

    // By position.
    std::vector<std::uint32_t> knot_of_;
    std::vector<std::uint32_t> last_entered_;
    std::vector<std::uint32_t> least_depth_;
    std::vector<bool> leads_to_itself_;

    std::mutex idle_mutex_;
    std::vector<std::unique_ptr<TurnOptimizer>> idle_;  // they are large, so there are only as many as work at once
};

}  // namespace

void solve(Solution& solution) { Solver(solution).run(); }

}  // namespace dicelab::turn
