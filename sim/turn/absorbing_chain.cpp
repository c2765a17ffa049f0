#include "sim/turn/absorbing_chain.h"

#include <algorithm>
#include <cmath>
#include <queue>
#include <utility>

#include "base/interrupt.h"
#include "base/text.h"

namespace dicelab::turn {
namespace {

/// Either method gives up after about this many multiplications, which take a few seconds.
constexpr double kMostChainWork = 2e9;

/// Holds one row of a sparse matrix while it is being added up.
class SparseRow {
  public:
    explicit SparseRow(std::size_t size) : chances_(size), is_listed_(size) {}

    void add(std::uint32_t state, double chance) {
        chances_[state] += chance;
        if (std::exchange(is_listed_[state], 1) == 0) listed_.push(state);
    }

    bool empty() const { return listed_.empty(); }

    AbsorbingChain::Step take_first() {
        const std::uint32_t state = listed_.top();
        listed_.pop();
        is_listed_[state] = 0;
        return {state, std::exchange(chances_[state], 0)};
    }

  private:
    std::vector<double> chances_;
    std::vector<std::uint8_t> is_listed_;
    std::priority_queue<std::uint32_t, std::vector<std::uint32_t>, std::greater<>> listed_;
};

}  // namespace

AbsorbingChain::AbsorbingChain(std::vector<State> states) : states_(std::move(states)) {
    if (eliminate()) return;
    equations_ = {};
    trap_.reset();
    count_sweeps();
}

/// Eliminates the states. Returns false if that takes too much time or memory.
bool AbsorbingChain::eliminate() {
    constexpr std::size_t kMostEntries = 30'000'000;
    constexpr double kLeastLeaving = 1e-250;  // With less, the number of visits could overflow.
    SparseRow row(states_.size());
    std::size_t work = 0;
    std::size_t entries = 0;
    for (std::uint32_t state = 0; state < states_.size(); ++state) {
        throw_if_interrupted();
        Equation own{{}, {}, states_[state].exit};
        for (const Step step : states_[state].steps) row.add(step.to, step.chance);
        while (!row.empty()) {
            const Step step = row.take_first();
            if (step.to > state) own.later.push_back(step);
            if (step.to >= state) continue;
            const Equation& earlier = equations_[step.to];
            own.earlier.push_back(step);
            own.exit += step.chance * earlier.exit;
            for (const Step onward : earlier.later) row.add(onward.to, step.chance * onward.chance);
            work += earlier.later.size();
        }
        entries += own.earlier.size() + own.later.size();
        if (static_cast<double>(work) > kMostChainWork || entries > kMostEntries) return false;
        double leaving = own.exit;
        for (const Step step : own.later) leaving += step.chance;
        if (leaving < kLeastLeaving) {
            trap_ = trap_.value_or(state);
            own = {{}, {}, 1, 0};
        } else {
            own.stay = 1 / leaving;
            own.exit /= leaving;
            for (Step& step : own.later) step.chance /= leaving;
        }
        equations_.push_back(std::move(own));
    }
    return true;
}

void AbsorbingChain::count_sweeps() {
    // Each time that the chance of being left in the chain has been halved, as many sweeps again halve it once more.
    constexpr int kHalvings = 57;
    double work_of_sweep = 0;
    for (const State& state : states_) work_of_sweep += static_cast<double>(state.steps.size()) + 1;
    const std::vector<double> nothing(states_.size());
    for (std::vector<double> left(states_.size(), 1); *std::max_element(left.begin(), left.end()) > 0.5;) {
        sweeps_ += kHalvings;
        if (static_cast<double>(sweeps_) * work_of_sweep > 5 * kMostChainWork) {
            throw InputError(
                "this game goes round a loop of {} states that it seldom leaves, and its equations are too large to "
                "solve. Make the loop smaller, as with a lower target, or easier to leave",
                with_commas(states_.size()));
        }
        sweep(nothing, left);
    }
}

void AbsorbingChain::sweep(std::span<const double> rewards, std::span<double> values) const {
    throw_if_interrupted();
    for (std::size_t state = 0; state < states_.size(); ++state) {
        double value = rewards[state];
        for (const Step step : states_[state].steps) value += step.chance * values[step.to];
        values[state] = value;
    }
}

std::vector<double> AbsorbingChain::values(std::vector<double> rewards) const {
    if (sweeps_ > 0) {
        std::vector<double> found(rewards.size());
        for (std::size_t done = 0; done < sweeps_; ++done) sweep(rewards, found);
        return found;
    }
    for (std::size_t state = 0; state < equations_.size(); ++state) {
        for (const Step step : equations_[state].earlier) rewards[state] += step.chance * rewards[step.to];
        rewards[state] *= equations_[state].stay;
    }
    for (std::size_t state = equations_.size(); state-- > 0;) {
        for (const Step step : equations_[state].later) rewards[state] += step.chance * rewards[step.to];
    }
    return rewards;
}

std::vector<double> AbsorbingChain::visits(std::vector<double> entries) const {
    if (sweeps_ > 0) {
        std::vector<double> found(entries.size());
        for (std::size_t done = 0; done < sweeps_; ++done) {
            throw_if_interrupted();
            for (std::size_t state = states_.size(); state-- > 0;) {
                const double chance = std::exchange(entries[state], 0);
                found[state] += chance;
                for (const Step step : states_[state].steps) entries[step.to] += chance * step.chance;
            }
        }
        return found;
    }
    for (std::size_t state = 0; state < equations_.size(); ++state) {
        for (const Step step : equations_[state].later) entries[step.to] += entries[state] * step.chance;
    }
    for (std::size_t state = equations_.size(); state-- > 0;) {
        entries[state] *= equations_[state].stay;
        for (const Step step : equations_[state].earlier) entries[step.to] += entries[state] * step.chance;
    }
    return entries;
}

}  // namespace dicelab::turn
