// Each lane holds another turn of the same circuit, so an operand is fetched once for all of them.
#include "strategies/turn/exact/turn_optimizer.h"

#include <algorithm>

#include "base/interrupt.h"
#include "sim/dispatch.h"
#include "strategies/turn/exact/slow_loop.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "strategies/turn/exact/turn_optimizer.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace dicelab::turn::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Lanes = TurnOptimizer::Lanes;
using Cell = Circuit::Cell;

constexpr hn::CappedTag<double, TurnOptimizer::kTurnsAtOnce> kF64;
constexpr std::size_t kStep = hn::MaxLanes(kF64);
constexpr std::size_t kParts = TurnOptimizer::kTurnsAtOnce / kStep;
using F64 = hn::Vec<decltype(kF64)>;

HWY_INLINE F64 part(const Lanes& lanes, std::size_t k) { return hn::Load(kF64, &lanes[k * kStep]); }
HWY_INLINE void set_part(Lanes& lanes, std::size_t k, F64 values) { hn::Store(values, kF64, &lanes[k * kStep]); }

HWY_INLINE void weigh_cell(const Circuit& circuit, std::uint32_t number, Lanes* row, const Lanes& barrier) {
    const Cell& cell = circuit.cells[number];
    const std::uint32_t* operands = circuit.operands.data();
    F64 found[kParts];
    if (cell.is_roll) {
        for (std::size_t k = 0; k < kParts; ++k) found[k] = part(barrier, k);
        for (std::uint32_t i = cell.first; i < cell.last; ++i) {
            const F64 chance = hn::Set(kF64, circuit.chances[i]);
            for (std::size_t k = 0; k < kParts; ++k) found[k] = found[k] + chance * part(row[operands[i]], k);
        }
    } else {
        for (std::size_t k = 0; k < kParts; ++k) found[k] = part(row[operands[cell.first]], k);
        for (std::uint32_t i = cell.first + 1; i < cell.last; ++i) {
            for (std::size_t k = 0; k < kParts; ++k) found[k] = hn::Max(found[k], part(row[operands[i]], k));
        }
        for (std::size_t k = 0; k < kParts; ++k)
            found[k] =
                hn::IfThenElse(found[k] == hn::Set(kF64, kForbidden), part(row[circuit.first_bust], k), found[k]);
    }
    for (std::size_t k = 0; k < kParts; ++k) set_part(row[number], k, found[k]);
}

double lowered(double value, double share) { return value - share * std::max(1.0, std::abs(value)); }

/// A roll is marked down by a trifle for each step to the way out, or circling for ever would be worth as much as that.
void weigh_slow_loop(const Circuit& circuit, std::span<const std::uint32_t> cells, Lanes* row, const Lanes& barrier,
                     const Lanes& worst) {
    const SlowLoop loop(circuit, cells[0]);
    for (std::size_t lane = 0; lane < barrier.size(); ++lane) {
        const auto best = loop.best_play([&](std::uint32_t place) { return row[circuit.operands[place]][lane]; },
                                         lowered(worst[lane], 1));
        for (std::uint32_t cell = 0; cell < loop.size(); ++cell)
            row[loop.first() + cell][lane] =
                barrier[lane] + lowered(best[cell].value, 4 * kLeastAdvantage * best[cell].depth);
    }
    for (const std::uint32_t cell : cells) {
        if (!circuit.cells[cell].is_roll) weigh_cell(circuit, cell, row, barrier);
    }
}

/// The values rise from below that of any ending until they settle.
void weigh_loop(const Circuit& circuit, std::span<const std::uint32_t> cells, Lanes* row, const Lanes& barrier,
                const Lanes& worst) {
    for (const std::uint32_t cell : cells) row[cell] = worst;
    for (bool has_changed = true; std::exchange(has_changed, false);) {
        throw_if_interrupted();
        for (const std::uint32_t cell : cells) {
            const Lanes before = row[cell];
            weigh_cell(circuit, cell, row, barrier);
            for (std::size_t k = 0; k < kParts; ++k) {
                const F64 trifle = hn::Set(kF64, 1e-16) * (hn::Set(kF64, 1) + hn::Abs(part(before, k)));
                has_changed |= !hn::AllFalse(kF64, part(row[cell], k) - part(before, k) > trifle);
            }
        }
    }
}

/// Returns those of a row's cells that form a loop with the one at `first`, or else only that one.
std::span<const std::uint32_t> loop_from(const Circuit& circuit, std::span<const std::uint32_t> cells,
                                         std::size_t first) {
    std::size_t last = first + 1;
    while (last < cells.size() && circuit.cells[cells[last]].loop == circuit.cells[cells[first]].loop) ++last;
    return cells.subspan(first, last - first);
}

HWY_INLINE bool has_flow(const Lanes& flow, double least) {
    F64 most = part(flow, 0);
    for (std::size_t k = 1; k < kParts; ++k) most = hn::Max(most, part(flow, k));
    return !hn::AllFalse(kF64, most > hn::Set(kF64, least));
}

/// Sends the flow of a menu to its best operand. Among equals that is the one with the best mean points, and among
/// those the first.
HWY_INLINE void choose(const Circuit& circuit, std::uint32_t number, const Lanes* values, const F64* flow, Lanes* flows,
                       TurnOptimizer::TieBreak& ties) {
    const Cell& cell = circuit.cells[number];
    F64 enough[kParts];
    F64 chosen[kParts];
    F64 chosen_points[kParts];
    for (std::size_t k = 0; k < kParts; ++k) {
        const F64 best = part(values[number], k);
        enough[k] = best - hn::Set(kF64, kLeastAdvantage) * hn::Max(hn::Set(kF64, 1), hn::Abs(best));
        chosen[k] = hn::Set(kF64, circuit.first_bust);  // This stays if the rules allow no choice.
        chosen_points[k] = hn::Set(kF64, kForbidden);
    }
    ties.candidates.assign(1, circuit.first_bust);
    for (std::uint32_t i = cell.first; i < cell.last; ++i) {
        const std::uint32_t operand = circuit.operands[i];
        // Most choices are taken in no lane, and then their flows need not be touched.
        F64 advantage = part(values[operand], 0) - enough[0];
        for (std::size_t k = 1; k < kParts; ++k) advantage = hn::Max(advantage, part(values[operand], k) - enough[k]);
        if (hn::AllTrue(kF64, advantage < hn::Zero(kF64))) continue;
        if (operand != circuit.first_bust) ties.candidates.push_back(operand);
        const double points = ties.points != nullptr ? ties.points[operand] : 0;
        for (std::size_t k = 0; k < kParts; ++k) {
            const auto is_worse = part(values[operand], k) < enough[k];
            const auto is_taken = hn::AndNot(is_worse, chosen_points[k] < hn::Set(kF64, points_to_beat(points)));
            const auto replaces = hn::And(is_taken, chosen_points[k] > hn::Set(kF64, kForbidden));
            set_part(ties.flow, k, part(ties.flow, k) + hn::IfThenElseZero(replaces, flow[k]));
            // The rules take a stop that wins without asking, so no other choice may replace it.
            const F64 own_points = hn::IfThenElse(hn::Set(kF64, circuit.stop_gains[i]) < part(ties.units_to_win, k),
                                                  hn::Set(kF64, points), hn::Set(kF64, -kForbidden));
            chosen[k] = hn::IfThenElse(is_taken, hn::Set(kF64, operand), chosen[k]);
            chosen_points[k] = hn::IfThenElse(is_taken, own_points, chosen_points[k]);
        }
    }
    for (const std::uint32_t operand : ties.candidates) {
        for (std::size_t k = 0; k < kParts; ++k)
            set_part(flows[operand], k,
                     part(flows[operand], k) + hn::IfThenElseZero(chosen[k] == hn::Set(kF64, operand), flow[k]));
    }
}

HWY_INLINE void pass_on(const Circuit& circuit, std::uint32_t number, const Lanes* values, Lanes* flows,
                        TurnOptimizer::TieBreak& ties) {
    const Cell& cell = circuit.cells[number];
    F64 flow[kParts];
    for (std::size_t k = 0; k < kParts; ++k) {
        flow[k] = part(flows[number], k);
        set_part(flows[number], k, hn::Zero(kF64));
    }
    if (!cell.is_roll) return choose(circuit, number, values, flow, flows, ties);
    for (std::uint32_t i = cell.first; i < cell.last; ++i) {
        Lanes& into = flows[circuit.operands[i]];
        const F64 chance = hn::Set(kF64, circuit.chances[i]);
        for (std::size_t k = 0; k < kParts; ++k) set_part(into, k, part(into, k) + chance * flow[k]);
    }
}

}  // namespace

/// `beyond` says how many rows this one lies past the last in which the dice are rolled.
void weigh_row(const Circuit& circuit, std::span<const std::uint32_t> cells, int beyond, Lanes* row,
               const Lanes& barrier, const Lanes& worst) {
    for (std::size_t i = 0; i < cells.size(); ++i) {
        const Cell& cell = circuit.cells[cells[i]];
        if (beyond > 0 && cell.is_roll) {
            for (std::size_t k = 0; k < kParts; ++k)
                set_part(row[cells[i]], k, part(row[circuit.first_bust], k) + part(barrier, k));
        } else if (beyond <= 0 && cell.loop != 0) {
            const auto loop = loop_from(circuit, cells, i);
            (cell.is_slow ? weigh_slow_loop : weigh_loop)(circuit, loop, row, barrier, worst);
            i += loop.size() - 1;
        } else if (beyond <= 0) {
            weigh_cell(circuit, cells[i], row, barrier);
        }
    }
    for (std::size_t i = 0; beyond > 0 && i < cells.size(); ++i) {
        if (circuit.cells[cells[i]].lead >= beyond) weigh_cell(circuit, cells[i], row, barrier);
    }
}

void follow_slow_loop(const SlowLoop& loop, const Circuit& circuit, const Lanes* values, Lanes* flows, Lanes& cut,
                      const TurnOptimizer::TieBreak& ties) {
    for (std::size_t lane = 0; lane < cut.size(); ++lane) {
        std::vector<double> entries;
        for (std::uint32_t cell = 0; cell < loop.size(); ++cell)
            entries.push_back(std::exchange(flows[loop.first() + cell][lane], 0));
        cut[lane] += loop.follow(
            std::move(entries), [&](std::uint32_t place) { return values[circuit.operands[place]][lane]; },
            [&](std::uint32_t place) {
                if (circuit.stop_gains[place] >= ties.units_to_win[lane]) return std::numeric_limits<double>::max();
                return ties.points != nullptr ? ties.points[circuit.operands[place]] : 0;
            },
            [&](std::uint32_t operand, double chance) { flows[operand][lane] += chance; });
    }
}

/// Empties the row but for its endings. What rolls on past the horizon, or never leaves a loop, goes to `cut`.
void follow_row(const Circuit& circuit, std::span<const std::uint32_t> cells, bool is_beyond, const Lanes* values,
                Lanes* flows, Lanes& cut, TurnOptimizer::TieBreak& ties) {
    bool has_loop = false;
    for (int pass = 0; pass == 0 || std::exchange(has_loop, false); ++pass) {
        for (std::size_t i = cells.size(); i-- > 0;) {
            const Cell& cell = circuit.cells[cells[i]];
            if (!has_flow(flows[cells[i]], pass == 0 ? 0 : kNegligibleChance / 100) || (is_beyond && cell.is_roll))
                continue;
            if (cell.is_slow && !is_beyond) {
                follow_slow_loop(SlowLoop(circuit, cells[i]), circuit, values, flows, cut, ties);
                continue;
            }
            pass_on(circuit, cells[i], values, flows, ties);
            has_loop |= cell.loop != 0;
        }
    }
    for (const std::uint32_t number : cells) {
        if (!is_beyond && circuit.cells[number].loop == 0) continue;
        for (std::size_t k = 0; k < kParts; ++k) set_part(cut, k, part(cut, k) + part(flows[number], k));
        flows[number] = {};
    }
}

}  // namespace dicelab::turn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dicelab::turn {

HWY_EXPORT(weigh_row);
HWY_EXPORT(follow_row);

TurnOptimizer::TurnOptimizer(const UnrolledTurn& turn, const Graph& graph)
    : turn_(turn), graph_(graph), values_(std::size_t(turn.rows()) * turn.circuit->width) {}

void TurnOptimizer::weigh(std::vector<Stakes> stakes) {
    stakes_ = std::move(stakes);
    const Circuit& circuit = *turn_.circuit;
    const auto of_lane = [&](std::size_t lane) -> const Stakes& { return stakes_[std::min(lane, stakes_.size() - 1)]; };
    last_row_ = 0;
    Lanes worst{};
    for (std::size_t lane = 0; lane < kTurnsAtOnce; ++lane) {
        const Stakes& own = of_lane(lane);
        last_row_ = std::max(last_row_, own.last_row);
        worst[lane] = *std::min_element(own.busts.begin(), own.busts.end());
        for (const double banked : own.banked)
            worst[lane] = banked == kForbidden ? worst[lane] : std::min(worst[lane], banked);
    }
    const auto weigh_one = DICELAB_FOR_TARGET(weigh_row, Isa::best());
    for (int row = last_row_ + circuit.reach; row >= 0; --row) {
        throw_if_interrupted();
        Lanes* cells = &values_[std::size_t(row) * circuit.width];
        Lanes barrier{};
        for (std::size_t lane = 0; lane < kTurnsAtOnce; ++lane) {
            const Stakes& own = of_lane(lane);
            barrier[lane] = row > own.last_allowed_row ? kForbidden : 0;
            // A turn with fewer rows than its neighbours has won or is barred before it comes to these.
            cells[circuit.stop][lane] = std::cmp_less(row, own.banked.size()) ? own.banked[row] : kForbidden;
            for (std::size_t kind = 0; kind < own.busts.size(); ++kind)
                cells[circuit.first_bust + kind][lane] = own.busts[kind];
        }
        weigh_one(circuit, turn_.live_cells(row), row - last_row_, cells, barrier, worst);
    }
}

std::vector<BestDistribution> TurnOptimizer::distributions() {
    constexpr double kLeastCut = 1e-15;
    const Circuit& circuit = *turn_.circuit;
    const auto follow_one = DICELAB_FOR_TARGET(follow_row, Isa::best());
    flows_.resize(values_.size());
    flows_[circuit.cell_of_node[Graph::kOpening]].fill(1);
    Lanes cut{};
    ties_.flow = {};
    for (std::size_t lane = 0; lane < kTurnsAtOnce; ++lane)
        ties_.units_to_win[lane] = stakes_[std::min(lane, stakes_.size() - 1)].winning_row;
    std::vector<Lanes> busts(1 + graph_.penalties.size());
    std::vector<Lanes> banked(last_row_ + circuit.reach + 1);
    for (int row = 0; std::cmp_less(row, banked.size()); ++row) {
        const std::size_t start = std::size_t(row) * circuit.width;
        ties_.points = turn_.points.empty() ? nullptr : &turn_.points[start];
        follow_one(circuit, turn_.live_cells(row), row > last_row_, &values_[start], &flows_[start], cut, ties_);
        for (double& units : ties_.units_to_win) --units;
        banked[row] = std::exchange(flows_[start + circuit.stop], {});
        for (std::size_t kind = 0; kind < busts.size(); ++kind) {
            const Lanes flow = std::exchange(flows_[start + circuit.first_bust + kind], {});
            for (std::size_t lane = 0; lane < kTurnsAtOnce; ++lane) busts[kind][lane] += flow[lane];
        }
    }
    std::vector<BestDistribution> all;
    all.reserve(stakes_.size());
    std::vector<Share> shares;
    shares.reserve(busts.size() + banked.size());
    for (std::size_t lane = 0; lane < stakes_.size(); ++lane) {
        double omitted = cut[lane];
        const auto add = [&](TurnResult result, double chance) {
            chance >= kNegligibleChance ? shares.push_back({result, chance}) : void(omitted += chance);
        };
        shares.clear();
        for (std::size_t kind = busts.size() - 1; kind > 0; --kind) add(-graph_.penalties[kind - 1], busts[kind][lane]);
        add(0, busts[0][lane] + banked[0][lane] + cut[lane]);
        for (int row = 1; std::cmp_less(row, banked.size()); ++row) add(row * turn_.unit, banked[row][lane]);
        all.push_back({{.shares = {shares.begin(), shares.end()}, .omitted = omitted},
                       cut[lane] > kLeastCut,
                       ties_.flow[lane] > 0});
    }
    return all;
}

TurnValues TurnOptimizer::values(std::size_t lane) const {
    const Circuit& circuit = *turn_.circuit;
    const std::size_t nodes = graph_.nodes.size();
    std::vector<double> rolls((stakes_[lane].last_row + 1) * nodes, std::numeric_limits<double>::quiet_NaN());
    std::vector<std::uint32_t> node_of_cell(circuit.cells.size());
    for (std::uint32_t node = 0; node < nodes; ++node) node_of_cell[circuit.cell_of_node[node]] = node;
    for (int row = 0; row <= stakes_[lane].last_row; ++row) {
        for (const std::uint32_t cell : turn_.live_cells(row)) {
            if (circuit.cells[cell].is_roll)
                rolls[row * nodes + node_of_cell[cell]] = values_[std::size_t(row) * circuit.width + cell][lane];
        }
    }
    return {graph_, turn_, stakes_[lane], std::move(rolls)};
}

std::vector<double> TurnOptimizer::cell_values(std::size_t lane) const {
    std::vector<double> values;
    values.reserve(values_.size());
    for (const Lanes& lanes : values_) values.push_back(lanes[lane]);
    return values;
}

Stakes stakes_in_points(const UnrolledTurn& turn, const Rules& rules, int score) {
    Limits limits(rules, score);
    limits.most_points = limits.winning_points = kNoLimit;
    // What "all" costs rests on the score, so it counts as a plain bust.
    return {turn, *rules.graph, limits, [&](TurnResult result) -> double {
                return result == -kHighestScore ? 0 : rules.lowest_wins ? -result : result;
            }};
}

std::vector<double> mean_points_in(const UnrolledTurn& turn, const Rules& rules) {
    TurnOptimizer optimizer(turn, *rules.graph);
    optimizer.weigh({stakes_in_points(turn, rules, 1)});
    return optimizer.cell_values(0);
}

}  // namespace dicelab::turn
#endif
