#pragma once

#include <algorithm>
#include <span>

#include "sim/interrupt.h"
#include "strategies/turn/exact/solution.h"

namespace dicelab::turn {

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
    /// stop short, and then returns false.
    bool solve(std::vector<Worths>& all) const {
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
            if (!has_changed || terms_.empty()) return true;
        }
        return false;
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

}  // namespace dicelab::turn
