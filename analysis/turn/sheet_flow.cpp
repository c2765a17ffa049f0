#include "analysis/turn/sheet_flow.h"

#include <bit>
#include <cmath>

#include "strategies/turn/lasting/exploration.h"
#include "strategies/turn/lasting/fixed_play.h"
#include "strategies/turn/lasting/sheet_play.h"

namespace dicelab::turn {
namespace {

/// A position has these totals for each player in playing order, summed from there to the end of the game.
enum SheetTotal : std::uint8_t { kWinsToCome, kTiesToCome, kGainsToCome, kTurnsToCome, kSheetTotals };

class SheetFlow {
  public:
    SheetFlow(const Matchup& matchup, const Stages& stages, const Keying& keying)
        : matchup_(matchup),
          rules_(matchup.rules()),
          players_(matchup.players()),
          width_(std::size_t{kSheetTotals} * players_),
          exploration_(rules_, stages, keying) {}

    ExactResult result(First first, std::uint64_t most_positions) {
        std::vector<std::uint32_t> starts;
        for (int starter = 0; starter < starters(first, players_); ++starter) {
            const State state = matchup_.first_state(starter);
            starts.push_back(exploration_.add_start(state.standing(), state.sheets(), state.current_turn().node(), 0));
        }
        exploration_.explore([&](Expansion& expansion, std::vector<double>& notes) { visit(expansion, notes); },
                             most_positions,
                             "Simulate it with 'dicelab run', or raise the limit with --most-positions");
        totals_.resize(width_ * exploration_.table.size());
        exploration_.for_each_component(
            [&](Expansion& expansion, std::span<const std::uint32_t> positions, bool is_loop) {
                const auto sweep = [&] {
                    double change = 0;
                    for (const std::uint32_t position : positions) change = std::max(change, update(position));
                    return change;
                };
                is_loop ? exploration_.settle(expansion, positions, sweep) : void(sweep());
            });
        return sum_up(starts);
    }

  private:
    /// The notes of a position are the totals of its own stage, and then the chance and the shift of each successor.
    void visit(Expansion& expansion, std::vector<double>& notes) const {
        const std::vector<double> chances =
            chances_in_stage(expansion, matchup_.player(expansion.standing().seat).strategy());
        expansion.follow_likely(chances);
        const std::size_t first = notes.size();
        notes.resize(first + width_);
        const auto total = [&](int place, SheetTotal kind) -> double& {
            return notes[first + std::size_t{kSheetTotals} * place + kind];
        };
        std::vector<double> by_arrival(expansion.arrivals().size());
        for (const Expansion::Way& way : expansion.ways()) {
            by_arrival[way.arrival] += chances[way.cell];
            total(0, kGainsToCome) += chances[way.cell] * way.more_gain;
        }
        for (std::size_t i = 0; i < by_arrival.size(); ++i) {
            const Arrival& arrival = expansion.arrivals()[i];
            const double chance = by_arrival[i];
            if (arrival.ends_turn) total(0, kTurnsToCome) += chance;
            for (int place = 0; place < players_; ++place) {
                total(place, kGainsToCome) += chance * arrival.gains[place];
                if ((arrival.winners >> place & 1) == 0) continue;
                total(place, kWinsToCome) += chance / std::popcount(arrival.winners);
                if (!std::has_single_bit(arrival.winners)) total(place, kTiesToCome) += chance;
            }
            if (arrival.winners == 0) notes.insert(notes.end(), {chance, static_cast<double>(arrival.shift)});
        }
    }

    /// Returns by how much the totals have changed, as a share of their size.
    double update(std::uint32_t position) {
        const std::span<const double> notes = exploration_.notes(position);
        std::array<double, std::size_t{kSheetTotals} * kMostPlayers> sums;
        std::copy_n(notes.begin(), width_, sums.begin());
        const double* note = notes.data() + width_;
        for (const std::uint32_t later : exploration_.successors(position)) {
            const double chance = *note++;
            const std::size_t shift = kSheetTotals * static_cast<std::size_t>(*note++);
            const double* theirs = &totals_[later * width_];
            for (std::size_t i = shift; i < width_; ++i) sums[i] += chance * theirs[i - shift];
            for (std::size_t i = 0; i < shift; ++i) sums[i] += chance * theirs[i + width_ - shift];
        }
        double change = 0;
        double size = 1;
        for (std::size_t i = 0; i < width_; ++i) {
            change = std::max(change, std::abs(std::exchange(totals_[position * width_ + i], sums[i]) - sums[i]));
            size = std::max(size, std::abs(sums[i]));
        }
        return change / size;
    }

    ExactResult sum_up(std::span<const std::uint32_t> starts) const {
        const int beginnings = static_cast<int>(starts.size());
        const auto mean = [&](SheetTotal kind, auto place_for_starter) {
            double sum = 0;
            for (int starter = 0; starter < beginnings; ++starter)
                sum +=
                    totals_[starts[starter] * width_ + std::size_t{kSheetTotals} * place_for_starter(starter) + kind];
            return sum / beginnings;
        };
        ExactResult result{std::vector<ExactPlayer>(players_), mean(kWinsToCome, [](int /*starter*/) { return 0; })};
        double all_wins = 0;
        for (int seat = 0; seat < players_; ++seat) {
            const auto place = [&](int starter) { return (seat + players_ - starter) % players_; };
            const double turns = mean(kTurnsToCome, place);
            ExactPlayer& player = result.players[seat];
            all_wins += player.win_rate = mean(kWinsToCome, place);
            player.mean_points = matchup_.start().scores[seat] + mean(kGainsToCome, place);
            if (turns > 0) player.points_per_turn = mean(kGainsToCome, place) / turns;
            if (rules_.ties == Ties::share) player.tie_rate = mean(kTiesToCome, place);
            result.mean_turns += turns;
        }
        if (all_wins < 1 - 1e-7)
            throw InputError("the game cannot be solved with these strategies, since a turn may never end");
        return result;
    }

    const Matchup& matchup_;
    const Rules& rules_;
    int players_;
    std::size_t width_;
    Exploration exploration_;
    std::vector<double> totals_;
};

}  // namespace

ExactResult exact_result_on_sheets(const Matchup& matchup, First first, std::uint64_t most_positions) {
    const Rules& rules = matchup.rules();
    const auto* best = dynamic_cast<const SheetBestPlay*>(&matchup.player(0).strategy());
    if (best != nullptr && matchup.players() == 1 && !rules.is_race() && rules.ending != Ending::finish) {
        // The length of this game is fixed, and its points are what the solution has found.
        const double gains = best->solution()->first_value() * (rules.lowest_wins ? -1 : 1);
        const double turns = rules.rounds - matchup.start().clock;
        return {{{1, matchup.start().score() + gains, gains / turns, std::nullopt,
                  rules.ties == Ties::share ? std::optional(0.0) : std::nullopt}},
                1,
                turns};
    }
    const Stages stages(rules);
    return with_wide_enough(keying_for(matchup, 0), [&](const Keying& keying) {
        return SheetFlow(matchup, stages, keying).result(first, most_positions);
    });
}

}  // namespace dicelab::turn
