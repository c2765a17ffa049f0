#include "strategies/turn/exact/component_equations.h"

#include "base/interrupt.h"
#include "sim/turn/absorbing_chain.h"

namespace dicelab::turn {

double ComponentEquations::solve(Findings& found, double endless) const {
    constexpr std::size_t kMostSweeps = 2000;
    const bool is_quick = is_left_soon();
    if (const auto turns = is_quick ? std::nullopt : eliminate(found, endless)) return *turns;
    // The equations are swept even if the game may never end, since that shows the next pass what to improve.
    for (std::size_t sweeps = 0; sweeps < kMostSweeps; ++sweeps) {
        if (!sweep(found) || terms_.empty()) return 0;
    }
    return is_quick ? 0 : std::numeric_limits<double>::infinity();
}

/// Returns whether a few sweeps halve any error. Only then does a sweep that changes nothing show that none is left.
bool ComponentEquations::is_left_soon() const {
    constexpr int kMostSweeps = 32;
    if (*std::min_element(exits_.begin(), exits_.end()) >= 0.05) return true;
    std::vector<double> staying(positions_.size(), 1);
    for (int sweeps = 0; sweeps < kMostSweeps; ++sweeps) {
        throw_if_interrupted();
        for (std::size_t i = 0, term = 0; i < positions_.size(); ++i) {
            double chance = 0;
            for (; term < ends_[i]; ++term) chance += terms_[term].chance * staying[places_[terms_[term].position]];
            staying[i] = chance;
        }
        if (*std::max_element(staying.begin(), staying.end()) < 0.5) return true;
    }
    return false;
}

/// Makes one Gauss-Seidel sweep, and returns whether it changed anything.
bool ComponentEquations::sweep(Findings& found) const {
    throw_if_interrupted();
    bool has_changed = false;
    for (std::size_t i = 0, term = 0; i < positions_.size(); ++i) {
        Values values{};
        std::copy_n(&known_[i * players_], players_, values.begin());
        for (; term < ends_[i]; ++term) {
            const Term& own = terms_[term];
            for (int place = 0, seat = own.seats_on; place < players_;
                 ++place, seat = seat + 1 == players_ ? 0 : seat + 1)
                values[seat] += own.chance * found.values_at(own.position)[place];
        }
        has_changed |= change_between(found.values_at(positions_[i]), values) > 1e-15;
        std::copy_n(values.begin(), players_, found.values_at(positions_[i]).begin());
    }
    return has_changed;
}

/// The chain has a state for each player in each position. Returns the longest mean stay, or none if that has no bound.
std::optional<double> ComponentEquations::eliminate(Findings& found, double endless) const {
    std::vector<AbsorbingChain::State> states;
    for (std::size_t i = 0; i < positions_.size(); ++i) {
        for (int seat = 0; seat < players_; ++seat) {
            AbsorbingChain::State state{{}, exits_[i]};
            for (std::size_t term = i == 0 ? 0 : ends_[i - 1]; term < ends_[i]; ++term) {
                const Term& own = terms_[term];
                state.steps.push_back(
                    {places_[own.position] * players_ + (seat + players_ - own.seats_on) % players_, own.chance});
            }
            states.push_back(std::move(state));
        }
    }
    const AbsorbingChain chain(std::move(states));
    const std::vector<double> turns = chain.values(std::vector<double>(known_.size(), 1));
    const double longest = *std::max_element(turns.begin(), turns.end());
    if (chain.trap() || longest > endless) return std::nullopt;
    const std::vector<double> values = chain.values(known_);
    for (std::size_t i = 0; i < positions_.size(); ++i)
        std::copy_n(&values[i * players_], players_, found.values_at(positions_[i]).begin());
    return longest;
}

}  // namespace dicelab::turn
