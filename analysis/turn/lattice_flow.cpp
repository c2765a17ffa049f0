// In a race that ends at once and has no penalties, scores only rise. So the combinations of scores can be taken in
// order, each once, and the only loop, a round in which everybody busts, is a geometric series.
#include <algorithm>

#include "analysis/turn/flow.h"
#include "base/supervision.h"
#include "strategies/turn/exact/scope.h"

namespace dicelab::turn {
namespace {

/// A *cell* is a combination of scores. Its digits are the units that each seat has gained since the start.
class LatticeFlow {
  public:
    /// Follows the games of the starters from `first_starter` on, one for each of `totals`.
    LatticeFlow(const Matchup& matchup, int first_starter, std::span<Totals> totals, const Visitor& visitor)
        : matchup_(matchup),
          rules_(matchup.rules()),
          players_(matchup.players()),
          standing_(matchup.start()),
          totals_(totals),
          visitor_(visitor) {
        std::size_t cells = 1;
        for (int seat = 0; seat < players_; ++seat)
            strides_[seat] = std::exchange(cells, cells * rules_.units_to_win(standing_.scores[seat]));
        entries_.resize(cells * players_ * totals.size());
        for (std::size_t starter = 0; starter < totals.size(); ++starter)
            entries(0, first_starter + static_cast<int>(starter))[starter] = 1;
        Phase phase("following the games", static_cast<double>(cells));
        for (std::size_t cell = 0; cell < cells; ++cell, advance_scores()) {
            phase.at(static_cast<double>(cell));
            if (!is_worth_following(cell)) continue;
            prefetch();
            empty(cell);
        }
    }

  private:
    /// Returns, by starter, the chance of coming to the cell by banking with this player to move next.
    std::span<double> entries(std::size_t cell, int mover) {
        return {&entries_[(cell * players_ + mover) * totals_.size()], totals_.size()};
    }

    void advance_scores() {
        for (int seat = 0; seat < players_; ++seat) {
            if ((standing_.scores[seat] += rules_.graph->unit) < rules_.target) return;
            standing_.scores[seat] = matchup_.start().scores[seat];
        }
    }

    /// The first seat's score changes fastest, so the other seats' distributions lie far apart in memory.
    void prefetch() const {
        constexpr int kCellsAhead = 3;
        Standing ahead = standing_;
        if ((ahead.scores[0] += kCellsAhead * rules_.graph->unit) >= rules_.target) return;
        for (ahead.seat = 1; ahead.seat < players_; ++ahead.seat)
            matchup_.player(ahead.seat).strategy().prefetch(ahead);
    }

    bool is_worth_following(std::size_t cell) {
        const double* first = entries(cell, 0).data();
        const double chance = std::accumulate(first, first + players_ * totals_.size(), 0.0);
        if (chance < kLeastFlow) totals_[0].omitted += chance;
        return chance >= kLeastFlow;
    }

    /// A distribution is asked for only where its player comes to move, since a table may have no rows elsewhere.
    void empty(std::size_t cell) {
        std::array<const Distribution*, kMostPlayers> distributions{};
        Totals::BySeat busts{};
        Totals::BySeat scales{};
        double somebody_banks = 0;
        for (int first = 0; first < players_; ++first) {
            const auto own = entries(cell, first);
            bool is_reached = std::any_of(own.begin(), own.end(), [](double chance) { return chance > 0; });
            for (int mover = first; is_reached && distributions[mover] == nullptr; mover = next_seat(mover)) {
                standing_.seat = mover;
                distributions[mover] = &matchup_.player(mover).distribution(standing_);
                double banks = 0;
                for (const Share& share : distributions[mover]->shares)
                    (share.result > 0 ? banks : busts[mover]) += share.chance;
                // Rounding leaves a sum of chances a little off 1, and a long game would add that up turn by turn.
                scales[mover] = (1 - distributions[mover]->omitted) / (banks + busts[mover]);
                banks *= scales[mover];
                busts[mover] *= scales[mover];
                somebody_banks += (1 - somebody_banks) * banks;
                is_reached = busts[mover] > 0;
            }
        }
        if (somebody_banks == 0) refuse_endless(rules_, standing_);
        // Chance goes round the table once to find how much comes back, and then again with that.
        std::array<double, kMostPlayers> turns;
        std::fill_n(turns.begin(), totals_.size(), 0);
        for (int mover = 0; mover < players_; ++mover) {
            for (std::size_t starter = 0; starter < totals_.size(); ++starter)
                turns[starter] = (turns[starter] + entries(cell, mover)[starter]) * busts[mover];
        }
        for (std::size_t starter = 0; starter < totals_.size(); ++starter) turns[starter] /= somebody_banks;
        for (int mover = 0; mover < players_; ++mover) {
            for (std::size_t starter = 0; starter < totals_.size(); ++starter)
                turns[starter] += entries(cell, mover)[starter];
            if (distributions[mover] != nullptr)
                play(cell, mover, *distributions[mover], scales[mover], std::span(turns).first(totals_.size()));
            for (std::size_t starter = 0; starter < totals_.size(); ++starter) turns[starter] *= busts[mover];
        }
    }

    int next_seat(int seat) const { return seat + 1 == players_ ? 0 : seat + 1; }

    /// `turns` holds, by starter, how often the mover plays here. Each chance is multiplied by `scale`.
    void play(std::size_t cell, int mover, const Distribution& distribution, double scale,
              std::span<const double> turns) {
        double gain = 0;
        double wins = 0;
        for (const Share& share : distribution.shares) {
            const double chance = scale * share.chance;
            gain += chance * share.result;
            if (standing_.scores[mover] + share.result >= rules_.target) {
                wins += chance;
            } else if (share.result > 0) {
                const auto later =
                    entries(cell + share.result / rules_.graph->unit * strides_[mover], next_seat(mover));
                for (std::size_t starter = 0; starter < turns.size(); ++starter)
                    later[starter] += turns[starter] * chance;
            }
        }
        for (std::size_t starter = 0; starter < turns.size(); ++starter) {
            Totals& totals = totals_[starter];
            totals.wins[mover] += turns[starter] * wins;
            totals.gains[mover] += turns[starter] * gain;
            totals.turns[mover] += turns[starter];
            totals.omitted += turns[starter] * distribution.omitted;
        }
        if (!visitor_ || mover != 0) return;
        standing_.seat = 0;
        visitor_(Folding().fold(rules_, standing_), std::accumulate(turns.begin(), turns.end(), 0.0));
    }

    const Matchup& matchup_;
    const Rules& rules_;
    int players_;
    Standing standing_;  // This is the standing of the cell in hand.
    std::span<Totals> totals_;
    const Visitor& visitor_;
    std::array<std::size_t, kMostPlayers> strides_{};
    std::vector<double> entries_;
};

}  // namespace

bool flows_through_lattice(const Matchup& matchup) {
    const auto sees_round = [](const auto& player) { return player->strategy().sight().value().round; };
    return Lattice::suits(matchup.rules()) &&
           std::none_of(matchup.all_players().begin(), matchup.all_players().end(), sees_round);
}

std::vector<Totals> follow_lattice(const Matchup& matchup, int starters, const Visitor& visitor) {
    // Following several starters together looks each distribution up once, but takes memory.
    constexpr double kMostEntries = 8e7;
    const double entries_of_one = count_race_positions(matchup.rules(), matchup.start()) * matchup.players();
    const int at_once = static_cast<int>(std::clamp<double>(kMostEntries / entries_of_one, 1, starters));
    std::vector<Totals> totals(starters);
    for (int first = 0; first < starters; first += at_once)
        const LatticeFlow flow(matchup, first, std::span(totals).subspan(first, std::min(at_once, starters - first)),
                               visitor);
    return totals;
}

}  // namespace dicelab::turn
