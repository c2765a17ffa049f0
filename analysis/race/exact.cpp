// Follows the chance of every position forwards. Banking only raises scores, so positions can be taken in order; the
// one loop is a round in which everybody busts, and that is a geometric series.
#include "analysis/race/exact.h"

#include "analysis/race/solver.h"
#include "sim/supervision.h"
#include "sim/text.h"
#include "strategies/race/solution.h"

namespace dicelab::race {
namespace {

template <class T>
using BySeat = std::array<T, kMostSolvedPlayers>;

class Flow {
  public:
    Flow(const Rules& rules, const Scores& start, const Matchup::Strategies& strategies, First first)
        : rules_(rules),
          start_(start),
          strategies_(strategies),
          players_(static_cast<int>(start.size())),
          starters_(starters(first, players_)) {
        std::vector<int> needs;
        for (const int score : start) needs.push_back(rules_.need(score));
        require_solvable_size(rules_, needs);
        for (int seat = 0; seat < players_; ++seat) {
            needs_[seat] = needs[seat];
            strides_[seat] = std::exchange(positions_, positions_ * needs[seat]);
        }
        arriving_.resize(positions_ * players_ * starters_);
        for (int starter = 0; starter < starters_; ++starter) arriving(0, starter, starter) = 1.0 / starters_;
        result_.players.resize(players_);
    }

    ExactResult follow() {
        Phase phase("working out the result", positions_);
        for (std::size_t position = 0; position < positions_; ++position) {
            phase.at(position);
            const double* begin = &arriving(position, 0, 0);
            if (std::any_of(begin, begin + players_ * starters_, [](double chance) { return chance > 0; }))
                leave(position);
        }
        for (int seat = 0; seat < players_; ++seat) {
            ExactPlayer& player = result_.players[seat];
            result_.mean_turns += turns_[seat];
            if (turns_[seat] > 0) player.points_per_turn = (player.mean_points - start_[seat]) / turns_[seat];
        }
        return result_;
    }

  private:
    double& arriving(std::size_t position, int starter, int mover) {
        return arriving_[(position * starters_ + starter) * players_ + mover];
    }

    /// Fills `banks_[mover]`, and returns the chance of banking at all.
    double play_turn(int mover) {
        std::vector<double>& reached = reached_;
        reached.assign(1, 1.0);
        banks_[mover].clear();
        double total = 0;
        for (int units = 0; std::cmp_less(units, reached.size()); ++units) {
            const double chance = reached[units];
            if (chance == 0) continue;
            const double stops = units == 0 ? 0 : stop_chance(mover, units);
            if (stops > 0) banks_[mover].push_back({units, chance * stops});
            total += chance * stops;
            if (stops == 1) continue;
            reached.resize(std::max<std::size_t>(reached.size(), rules_.advances[units].back().units + 1));
            for (const Advance& roll : rules_.advances[units])
                reached[roll.units] += chance * (1 - stops) * roll.chance;
        }
        return total;
    }

    double stop_chance(int mover, int units) {
        if (units > rules_.choices(scores_[mover])) return 1;
        return strategies_[mover]->stop_chance(
            {rules_, std::span(&scores_[mover], players_), units * rules_.unit, units, coin_});
    }

    void leave(std::size_t position) {
        for (int seat = 0; seat < players_; ++seat) {
            const auto gained = static_cast<int>(position / strides_[seat] % needs_[seat]);
            scores_[seat] = scores_[seat + players_] = start_[seat] + rules_.unit * gained;
        }
        BySeat<double> busts{};
        double round_banks = 0;
        for (int mover = 0; mover < players_; ++mover) {
            const double banks = play_turn(mover);
            busts[mover] = 1 - banks;
            round_banks += (1 - round_banks) * banks;
        }
        if (round_banks * kMostTurns < 1) throw_endless_game();
        for (int starter = 0; starter < starters_; ++starter) {
            BySeat<double> turns{};
            for (int first = 0; first < players_; ++first) {
                double chance = arriving(position, starter, first) / round_banks;
                for (int place = 0; place < players_; ++place) {
                    turns[(first + place) % players_] += chance;
                    chance *= busts[(first + place) % players_];
                }
            }
            for (int mover = 0; mover < players_; ++mover) bank(position, starter, mover, turns[mover]);
        }
    }

    void bank(std::size_t position, int starter, int mover, double turns) {
        turns_[mover] += turns;
        const int need = rules_.need(scores_[mover]);
        for (const Advance& banked : banks_[mover]) {
            const double chance = turns * banked.chance;
            if (banked.units < need) {
                arriving(position + banked.units * strides_[mover], starter, (mover + 1) % players_) += chance;
                continue;
            }
            for (int seat = 0; seat < players_; ++seat) result_.players[seat].mean_points += chance * scores_[seat];
            result_.players[mover].mean_points += chance * banked.units * rules_.unit;
            result_.players[mover].win_rate += chance;
            if (mover == starter) result_.first_mover_win_rate += chance;
        }
    }

    const Rules& rules_;
    const Scores& start_;
    const Matchup::Strategies& strategies_;
    int players_;
    int starters_;
    BySeat<int> needs_{};
    BySeat<std::size_t> strides_{};
    std::size_t positions_ = 1;
    std::vector<double> arriving_;  // the chance of entering each position by banking, by starter and next mover

    std::array<int, std::size_t{2} * kMostSolvedPlayers> scores_{};  // twice round the table
    BySeat<std::vector<Advance>> banks_;
    std::vector<double> reached_;
    Coin coin_{GameKey{}};

    BySeat<double> turns_{};
    ExactResult result_;
};

}  // namespace

void require_solvable(const Matchup& matchup, std::span<const std::string> labels) {
    for (int seat = 0; seat < matchup.players(); ++seat) {
        if (matchup.strategy(seat).is_solvable()) continue;
        throw InputError(
            "{} cannot be solved, since its choice may depend on more than the scores and the turn's points; "
            "simulate it with 'dicelab run'",
            quote(labels[seat]));
    }
}

ExactResult exact_result(const Rules& rules, const Scores& start, const Matchup::Strategies& strategies, First first) {
    return Flow(rules, start, strategies, first).follow();
}

ExactResult solve_prepared(const Prepared& prepared, First first) {
    const auto& matchup = static_cast<const Matchup&>(*prepared.matchup);
    require_solvable(matchup, prepared.facts.labels);
    return exact_result(matchup.rules(), matchup.start(), matchup.strategies(), first);
}

}  // namespace dicelab::race
