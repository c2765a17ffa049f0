#include "strategies/turn/exact/slow_loop.h"

#include <algorithm>
#include <cmath>

#include "base/interrupt.h"
#include "strategies/turn/exact/turn_values.h"

namespace dicelab::turn {
namespace {

/// This is the depth of a cell from which the loop is never left.
constexpr int kStuck = 0;

}  // namespace

SlowLoop::SlowLoop(const Circuit& circuit, std::uint32_t cell)
    : circuit_(circuit), first_(circuit.cells[cell].loop - 1) {
    while (first_ + size_ < circuit.cells.size() && cell_at(size_).loop == first_ + 1) ++size_;
}

std::uint32_t SlowLoop::inside(std::uint32_t place) const {
    const std::uint32_t cell = circuit_.operands[place] - first_;
    return cell < size_ ? cell : kNone;
}

/// Calls `use` with the place and the chance of each operand to which the cell leads.
template <class Use>
void SlowLoop::for_each_step(const Policy& policy, std::uint32_t cell, Use use) const {
    const Circuit::Cell& own = cell_at(cell);
    if (!own.is_roll && policy[cell] != kNone) use(policy[cell], 1.0);
    for (std::uint32_t place = own.first; own.is_roll && place < own.last; ++place) use(place, circuit_.chances[place]);
}

/// A cell that is stuck ends the chain.
AbsorbingChain SlowLoop::chain_of(const Policy& policy, const std::vector<int>& depths) const {
    std::vector<AbsorbingChain::State> states(size_);
    for (std::uint32_t cell = 0; cell < size_; ++cell) {
        AbsorbingChain::State& state = states[cell];
        if (depths[cell] == kStuck) {
            state.exit = 1;
            continue;
        }
        for_each_step(policy, cell, [&](std::uint32_t place, double chance) {
            inside(place) != kNone ? state.steps.push_back({inside(place), chance}) : void(state.exit += chance);
        });
    }
    return AbsorbingChain(std::move(states));
}

std::vector<int> SlowLoop::depths_under(const Policy& policy) const {
    std::vector<int> depths(size_, kStuck);
    std::vector<std::vector<std::uint32_t>> sources(size_);
    std::vector<std::uint32_t> reached;
    for (std::uint32_t cell = 0; cell < size_; ++cell) {
        for_each_step(policy, cell, [&](std::uint32_t place, double /*chance*/) {
            inside(place) != kNone ? sources[inside(place)].push_back(cell) : void(depths[cell] = 1);
        });
        if (depths[cell] == 1) reached.push_back(cell);
    }
    for (std::size_t next = 0; next < reached.size(); ++next) {
        for (const std::uint32_t source : sources[reached[next]]) {
            if (depths[source] != kStuck) continue;
            depths[source] = depths[reached[next]] + 1;
            reached.push_back(source);
        }
    }
    return depths;
}

/// Returns a policy that leaves the loop from wherever that can be done, but stays in it where it has the choice. What
/// a long stay gains may be too little to see in one step, while what leaving gains always shows.
SlowLoop::Policy SlowLoop::first_policy(const OperandValue& outside) const {
    Policy policy(size_, kNone);
    for (bool may_leave = false;;) {
        throw_if_interrupted();
        const std::vector<int> depths = depths_under(policy);
        bool has_grown = false;
        for (std::uint32_t cell = 0; cell < size_; ++cell) {
            const Circuit::Cell& own = cell_at(cell);
            for (std::uint32_t place = own.first; !own.is_roll && policy[cell] == kNone && place < own.last; ++place) {
                if (inside(place) != kNone ? depths[inside(place)] == kStuck
                                           : !may_leave || outside(place) == kForbidden)
                    continue;
                policy[cell] = place;
                has_grown = true;
            }
        }
        if (!has_grown && may_leave) return policy;
        may_leave = !has_grown;
    }
}

/// Returns whether any menu takes another operand now.
bool SlowLoop::improve(Policy& policy, const std::vector<double>& values, const OperandValue& outside) const {
    constexpr double kLeastGain = 1e-14;
    const auto value = [&](std::uint32_t place) {
        return inside(place) != kNone ? values[inside(place)] : outside(place);
    };
    const Policy before = policy;
    for (std::uint32_t cell = 0; cell < size_; ++cell) {
        for (std::uint32_t place = cell_at(cell).first; policy[cell] != kNone && place < cell_at(cell).last; ++place) {
            const double so_far = value(policy[cell]);
            if (value(place) > so_far + kLeastGain * std::abs(so_far)) policy[cell] = place;
        }
    }
    // Rounding can make a circle that is never left look better than the way out of it.
    const std::vector<int> depths = depths_under(policy);
    for (std::uint32_t cell = 0; cell < size_; ++cell) {
        if (depths[cell] == kStuck) policy[cell] = before[cell];
    }
    return policy != before;
}

std::vector<SlowLoop::Best> SlowLoop::best_play(const OperandValue& outside, double if_stuck) const {
    constexpr int kMostImprovements = 1000;
    Policy policy = first_policy(outside);
    std::vector<int> depths;
    std::vector<double> values;
    int improvements = 0;
    do {
        depths = depths_under(policy);
        values.assign(size_, 0);
        for (std::uint32_t cell = 0; cell < size_; ++cell) {
            for_each_step(policy, cell, [&](std::uint32_t place, double chance) {
                if (inside(place) == kNone) values[cell] += chance * outside(place);
            });
            if (depths[cell] == kStuck) values[cell] = if_stuck;
        }
        values = chain_of(policy, depths).values(std::move(values));
    } while (++improvements < kMostImprovements && improve(policy, values, outside));
    std::vector<Best> best;
    for (std::uint32_t cell = 0; cell < size_; ++cell) best.push_back({values[cell], depths[cell]});
    return best;
}

double SlowLoop::follow(std::vector<double> entries, const OperandValue& value, const OperandValue& points,
                        const std::function<void(std::uint32_t, double)>& leave) const {
    Policy policy(size_, kNone);
    for (std::uint32_t cell = 0; cell < size_; ++cell) {
        const Circuit::Cell& own = cell_at(cell);
        double best = kForbidden;
        for (std::uint32_t place = own.first; !own.is_roll && place < own.last; ++place)
            best = std::max(best, value(place));
        for (std::uint32_t place = own.first; best != kForbidden && place < own.last; ++place) {
            if (value(place) < least_as_good_as(best)) continue;
            if (policy[cell] == kNone || points(policy[cell]) < points_to_beat(points(place))) policy[cell] = place;
        }
    }
    const std::vector<int> depths = depths_under(policy);
    const std::vector<double> visits = chain_of(policy, depths).visits(std::move(entries));
    double never_out = 0;
    for (std::uint32_t cell = 0; cell < size_; ++cell) {
        if (depths[cell] == kStuck) {
            const bool has_no_choice = !cell_at(cell).is_roll && policy[cell] == kNone;
            has_no_choice ? leave(circuit_.first_bust, visits[cell]) : void(never_out += visits[cell]);
            continue;
        }
        for_each_step(policy, cell, [&](std::uint32_t place, double chance) {
            if (inside(place) == kNone) leave(circuit_.operands[place], visits[cell] * chance);
        });
    }
    return never_out;
}

}  // namespace dicelab::turn
