#pragma once

#include <exception>
#include <memory>

#include "sim/turn/strategy.h"

namespace dicelab::turn {

/// Holds the draw tables of one strategy for every standing before the last turns, laid out for the engines.
///
/// Scores are counted in *levels* of `grain` points. Each standing has a row of the guide, in which the leading bits of
/// a word find a cell. An even cell is twice the result, in levels. An odd one lies across several results, and is one
/// more than twice the place in `spans` from which to look.
class RaceTable {
  public:
    /// Returns a table, or null if the strategy sees too much for one. It must be filled before it is used. `reach` is
    /// the reach of a blind strategy's distribution far from the target.
    static std::unique_ptr<RaceTable> make(const Strategy& strategy, const Rules& rules, int players, int grain,
                                           int reach);

    void fill();

    enum class Others : std::uint8_t { unseen, leader, everyone };

    /// A standing's row is its own part, plus `own_rows` times that of the others, whose levels are digits in base
    /// `levels`, the next player's lowest. The place in the round, if it counts, is the highest digit.
    struct Layout {
        Others others = Others::unseen;
        int levels = 1;
        int calm = 1;  ///< Own levels from 1 to this play alike.
        int own_rows = 1;
        int places = 1;
        int rows_in_place = 1;
        int bits = 0;

        int own_row(int level) const { return std::min(std::min(level, 1) + std::max(level - calm, 0), own_rows - 1); }
    };

    const Layout& layout() const { return layout_; }
    const std::int32_t* guide(int clock) const {
        const std::size_t place = layout_.places == 1 ? 0 : clock % layout_.places;
        return &guide_[place * layout_.rows_in_place << layout_.bits];
    }
    const DrawTable::Span* spans_of(std::int32_t odd_cell) const { return &spans_[odd_cell >> 1]; }

    /// Returns the result in levels. Throws what the strategy threw, if it could not play that standing.
    int resolve(std::int32_t odd_cell, std::uint32_t word) const {
        const DrawTable::Span* span = spans_of(odd_cell);
        while (span->last_word < word) ++span;
        if (span->result > kHighestScore) std::rethrow_exception(failures_[span->result - kHighestScore - 1]);
        return span->result;
    }

    TurnResult draw(const Standing& standing, std::uint32_t word) const;

  private:
    class Tabulator;

    RaceTable(const Strategy& strategy, const Rules& rules, int players, int grain)
        : strategy_(strategy), rules_(rules), players_(players), grain_(grain) {}

    bool lay_out(int reach);
    void widen_calm(Tabulator& tabulator);
    Standing standing_of(std::size_t row) const;
    void add_spans(const DrawTable& table);
    void fill_row(std::size_t row, std::size_t first_span);

    const Strategy& strategy_;
    const Rules& rules_;
    int players_;
    int grain_;
    Layout layout_;
    std::vector<std::int32_t> guide_;
    std::vector<DrawTable::Span> spans_;
    std::vector<std::exception_ptr> failures_;  // These wait, since no game may ever come to their standing.
};

}  // namespace dicelab::turn
