#include "sim/turn/race_table.h"

#include <bit>
#include <cmath>
#include <map>

#include "base/interrupt.h"
#include "base/large_pages.h"
#include "sim/turn/score_walk.h"
#include "sim/turn/walk.h"

namespace dicelab::turn {

/// Finds the draw table of a standing. The scores are asked for in rising order, so those of a blind strategy are
/// worked out ahead, many at once.
class RaceTable::Tabulator {
  public:
    explicit Tabulator(const RaceTable& table)
        : table_(table), works_ahead_(table.rules_.is_race() && table.strategy_.sight().value().is_blind()) {}

    DrawTable at(const Standing& standing) {
        constexpr int kMostAhead = 256;
        const Strategy& strategy = table_.strategy_;
        if (const Distribution* known = strategy.known_distribution(standing)) return DrawTable(*known);
        // Level 0 may have a first bank, and the next that is asked for lies past those that are calm.
        const int level = standing.score() / table_.grain_;
        const bool is_apart =
            level <= 1 && (table_.layout_.calm > 1 || table_.rules_.first_bank > table_.rules_.least_bank);
        if (works_ahead_ && !is_apart && std::cmp_greater_equal(level - first_level_, ahead_.size())) {
            const ScoreRange scores{standing.score(), table_.grain_,
                                    std::min(kMostAhead, table_.layout_.levels - level)};
            ahead_ = tabulate_scores(strategy, table_.rules_, standing.players, scores)
                         .value_or(std::vector<Distribution>());
            first_level_ = level;
            works_ahead_ = !ahead_.empty();
        }
        return works_ahead_ && !is_apart && level >= first_level_
                   ? DrawTable(ahead_[level - first_level_])
                   : DrawTable(tabulate(strategy, table_.rules_, standing));
    }

  private:
    const RaceTable& table_;
    bool works_ahead_;
    int first_level_ = 0;
    std::vector<Distribution> ahead_;
};

std::unique_ptr<RaceTable> RaceTable::make(const Strategy& strategy, const Rules& rules, int players, int grain,
                                           int reach) {
    std::unique_ptr<RaceTable> table(new RaceTable(strategy, rules, players, grain));
    return table->lay_out(reach) ? std::move(table) : nullptr;
}

/// A strategy often plays as from afar until it is much nearer to the target than its reach. Fewer rows stay hotter.
void RaceTable::widen_calm(Tabulator& tabulator) {
    Standing standing(players_);
    standing.scores[0] = grain_;
    const std::vector<DrawTable::Span> far = tabulator.at(standing).spans();
    for (Outlook before; layout_.own_rows > 2; ++layout_.calm, --layout_.own_rows, --layout_.rows_in_place) {
        standing.scores[0] = grain_ * (layout_.calm + 1);
        const Outlook outlook = outlook_of(strategy_, rules_, standing);
        if (std::exchange(before, outlook) != outlook && tabulator.at(standing).spans() != far) return;
    }
}

void RaceTable::fill() {
    // A few rows get many cells, which seldom lie across results; many get few, which stay in the cache.
    constexpr int kCellBits = 18;
    constexpr int kFewestBits = 7;
    constexpr int kMostBits = 12;
    Tabulator tabulator(*this);
    try {
        if (layout_.calm > 1) widen_calm(tabulator);
    } catch (const InputError&) {
        // The row of that standing meets the mistake again below, and keeps it for a game that comes there.
    }
    layout_.bits =
        std::clamp(kCellBits - static_cast<int>(std::bit_width(static_cast<unsigned>(layout_.rows_in_place))),
                   kFewestBits, kMostBits);

    const std::size_t rows = std::size_t(layout_.rows_in_place) * layout_.places;
    constexpr std::size_t kUsualSpans = 128;
    reserve_in_large_pages(guide_, rows << layout_.bits);
    reserve_in_large_pages(spans_, rows * kUsualSpans);
    guide_.resize(rows << layout_.bits);
    std::map<Outlook, std::size_t> first_spans;
    for (std::size_t row = 0; row < rows; ++row) {
        throw_if_interrupted();
        const Standing standing = standing_of(row);
        std::size_t first_span = spans_.size();
        try {
            const Outlook outlook = outlook_of(strategy_, rules_, standing);
            const auto known = first_spans.find(outlook);
            known != first_spans.end() ? void(first_span = known->second) : add_spans(tabulator.at(standing));
            first_spans.emplace(outlook, first_span);
        } catch (const InputError&) {
            failures_.push_back(std::current_exception());
            spans_.push_back({~0U, kHighestScore + static_cast<int>(failures_.size())});
        }
        fill_row(row, first_span);
    }
}

bool RaceTable::lay_out(int reach) {
    constexpr double kMostRows = 1 << 18;

    const Sight sight = strategy_.sight().value();
    if (rules_.rounds == 1 || (rules_.is_race() ? sight.round : !sight.is_blind())) return false;
    layout_.levels = rules_.is_race() ? (rules_.target + grain_ - 1) / grain_ : 2;
    layout_.calm = std::max(1, (rules_.target - 1 - reach) / grain_);
    layout_.own_rows = layout_.levels - layout_.calm + 1;
    layout_.others = players_ == 1    ? Others::unseen
                     : sight.everyone ? Others::everyone
                     : sight.leader   ? Others::leader
                                      : Others::unseen;
    layout_.places = (sight.everyone || sight.place) && rules_.ending == Ending::round ? players_ : 1;
    const double rows = layout_.own_rows * std::pow(layout_.levels, sight.everyone ? players_ - 1
                                                                    : sight.leader ? 1
                                                                                   : 0);
    if (rows * layout_.places > kMostRows) return false;
    layout_.rows_in_place = static_cast<int>(rows);
    return true;
}

Standing RaceTable::standing_of(std::size_t row) const {
    Standing standing(players_);
    standing.clock = static_cast<int>(row / layout_.rows_in_place);
    const int own_row = static_cast<int>(row % layout_.own_rows);
    standing.scores[0] = grain_ * (own_row <= 1 ? own_row : own_row - 1 + layout_.calm);
    std::size_t others = row % layout_.rows_in_place / layout_.own_rows;
    for (int place = 1; others > 0; ++place, others /= layout_.levels)
        standing.scores[place] = grain_ * static_cast<int>(others % layout_.levels);
    return standing;
}

void RaceTable::add_spans(const DrawTable& table) {
    for (const DrawTable::Span span : table.spans()) {
        // The result is rounded away from 0, since the grain need not divide the penalty that stands for "all".
        const int result = std::min(span.result, kHighestScore);
        spans_.push_back({span.last_word, (result < 0 ? result - grain_ + 1 : result) / grain_});
    }
}

void RaceTable::fill_row(std::size_t row, std::size_t first_span) {
    const int shift = 32 - layout_.bits;
    std::size_t place = first_span;
    for (std::uint32_t cell = 0; cell < 1U << layout_.bits; ++cell) {
        while (spans_[place].last_word < cell << shift) ++place;
        const DrawTable::Span span = spans_[place];
        const bool is_whole = span.last_word >= (cell << shift | ((1U << shift) - 1)) && span.result <= kHighestScore;
        guide_[(row << layout_.bits) + cell] = is_whole ? 2 * span.result : 2 * static_cast<std::int32_t>(place) + 1;
    }
}

TurnResult RaceTable::draw(const Standing& standing, std::uint32_t word) const {
    std::size_t others = layout_.others == Others::leader ? best_opponent(rules_, standing) / grain_ : 0;
    for (int place = players_ - 1; layout_.others == Others::everyone && place > 0; --place)
        others = others * layout_.levels + standing.score_at(place) / grain_;
    const std::size_t row = others * layout_.own_rows + layout_.own_row(standing.score() / grain_);
    const std::int32_t cell = guide(standing.clock)[row << layout_.bits | word >> (32 - layout_.bits)];
    const int levels = cell % 2 == 0 ? cell / 2 : resolve(cell, word);
    return std::max(levels * grain_, -kHighestScore);
}

}  // namespace dicelab::turn
