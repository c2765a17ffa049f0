#include "strategies/turn/exact/unrolled_turn.h"

#include <algorithm>
#include <map>

#include "base/interrupt.h"
#include "strategies/turn/exact/slow_loop.h"

namespace dicelab::turn {
namespace {

/// There is a row for each number of units that must still be passed, of which only the latest are kept.
class LongTurns {
  public:
    explicit LongTurns(const Circuit& circuit)
        : circuit_(circuit), window_(circuit.reach + 1), chances_(std::size_t(window_) * circuit.width) {
        std::map<int, std::uint32_t> places;
        for (const std::uint32_t operand : circuit.operands) {
            const auto [gain, is_new] = places.try_emplace(static_cast<int>(operand / circuit.width), gains_.size());
            if (is_new) gains_.push_back(gain->first);
            operands_.push_back({gain->second, operand % circuit.width});
        }
        rows_after_gains_.resize(gains_.size());
    }

    double next() {
        for (std::size_t i = 0; i < gains_.size(); ++i)
            rows_after_gains_[i] = gains_[i] <= units_ ? row(units_ - gains_[i]) : nullptr;
        double* own = row(units_++);
        std::fill_n(own, circuit_.width, 0);
        const auto& cells = circuit_.cells;
        for (std::uint32_t first = 0, last = 1; first < cells.size(); first = last++) {
            while (cells[first].loop != 0 && last < cells.size() && cells[last].loop == cells[first].loop) ++last;
            if (cells[first].is_slow) {
                const auto best =
                    SlowLoop(circuit_, first).best_play([&](std::uint32_t place) { return chance_after(place); }, 0);
                for (std::uint32_t cell = first; cell < last; ++cell) own[cell] = best[cell - first].value;
                continue;
            }
            for (bool has_grown = true; std::exchange(has_grown, false);) {
                for (std::size_t cell = first; cell < last; ++cell) {
                    const double chance = chance_of(cells[cell]);
                    has_grown |= cells[first].loop != 0 && chance > own[cell] * (1 + 1e-9);
                    own[cell] = chance;
                }
            }
        }
        return own[circuit_.cell_of_node[Graph::kOpening]];
    }

  private:
    struct Operand {
        std::uint32_t gain;  // This is a place in `gains_`.
        std::uint32_t cell;
    };

    double* row(int units) { return &chances_[std::size_t(units % window_) * circuit_.width]; }

    double chance_after(std::uint32_t place) const {
        const double* later = rows_after_gains_[operands_[place].gain];
        return later != nullptr ? later[operands_[place].cell] : 1;
    }

    double chance_of(const Circuit::Cell& cell) const {
        double chance = 0;
        for (std::uint32_t i = cell.first; i < cell.last; ++i)
            chance = cell.is_roll ? chance + circuit_.chances[i] * chance_after(i) : std::max(chance, chance_after(i));
        return chance;
    }

    const Circuit& circuit_;
    int window_;
    std::vector<double> chances_;
    std::vector<Operand> operands_;
    std::vector<int> gains_;                       // These are the distinct gains, in units.
    std::vector<const double*> rows_after_gains_;  // An entry is null where a gain passes the units in hand.
    int units_ = 0;
};

}  // namespace

std::vector<double> chances_of_long_turns(const Circuit& circuit, int most_units, double least_chance) {
    most_units = std::min(most_units, static_cast<int>(kMostCells / circuit.width) - circuit.reach - 1);
    if (most_units < 0) return {};
    LongTurns turns(circuit);
    std::vector<double> chances;
    while (std::cmp_less_equal(chances.size(), most_units) && (chances.empty() || chances.back() >= least_chance)) {
        throw_if_interrupted();
        chances.push_back(turns.next());
    }
    return chances;
}

UnrolledTurn::UnrolledTurn(std::shared_ptr<const Circuit> its_circuit, int its_unit, int its_horizon)
    : circuit(std::move(its_circuit)), unit(its_unit), horizon(its_horizon) {
    const std::size_t width = circuit->width;
    std::vector<bool> is_live(rows() * width);
    is_live[circuit->cell_of_node[Graph::kOpening]] = true;
    for (int row = 0; row < rows(); ++row) {
        const std::size_t start = row * width;
        std::vector<std::uint32_t> waiting;
        for (std::uint32_t cell = 0; cell < circuit->stop; ++cell) {
            if (is_live[start + cell]) waiting.push_back(cell);
        }
        while (!waiting.empty()) {
            const Circuit::Cell& cell = circuit->cells[live_.emplace_back(waiting.back())];
            waiting.pop_back();
            work += (60 + 4.0 * (cell.last - cell.first)) * (cell.loop != 0 ? 10 : 1);
            for (std::uint32_t i = cell.first; i < cell.last && (row <= horizon || !cell.is_roll); ++i) {
                const std::uint32_t operand = circuit->operands[i];
                if (!is_live[start + operand] && operand < circuit->stop) waiting.push_back(operand);
                is_live[start + operand] = true;
            }
        }
        std::sort(live_.begin() + static_cast<std::ptrdiff_t>(row_starts_.back()), live_.end());
        row_starts_.push_back(live_.size());
        if (is_live[start + circuit->stop]) bankable_rows.push_back(row);
    }
}

int UnrolledTurn::last_row(const Limits& limits) const {
    // A limit on the points may forbid the very stop that would have won.
    const bool stops_on_winning = circuit->can_always_stop && limits.most_points == kNoLimit;
    const int before_winning =
        stops_on_winning ? (std::max(limits.winning_points, limits.least_bank) - 1) / unit : horizon;
    return std::min({horizon, before_winning, limits.most_points / unit});
}

}  // namespace dicelab::turn
