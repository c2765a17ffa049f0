#include "analysis/ratings.h"

#include <Eigen/Cholesky>
#include <numbers>

#include "analysis/csv.h"
#include "analysis/eigen_blocks.h"
#include "analysis/tournament.h"
#include "base/portable_math.h"
#include "base/supervision.h"

namespace dicelab {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

constexpr double kEloPerLogOdds = 400 / std::numbers::ln10;

/// Every seat of every table gets these wins, so that winning or losing everything still has a finite rating.
constexpr double kImaginedWins = 0.5;

struct Table {
    std::vector<int> entrants;
    VectorXd wins;
    std::vector<Estimate> rates;  // Each seat has one rate.
    double games;
};

std::vector<Table> tables_of(const Study& study) {
    std::vector<Table> tables;
    for (std::size_t matchup = 0; matchup < study.facts.size(); ++matchup) {
        const Estimates estimates = study.estimates(matchup);
        const auto games = static_cast<double>(study.progress[matchup].tally.games.sum);
        Table table{study.plan.matchups[matchup].entrants, VectorXd(estimates.players()), {}, games};
        for (int seat = 0; seat < estimates.players(); ++seat) {
            const Estimate rate = estimates.win_rate(seat);
            table.wins[seat] = games * rate.value + kImaginedWins;
            table.rates.push_back(rate);
        }
        tables.push_back(std::move(table));
    }
    return tables;
}

VectorXd chances_at(const Table& table, const VectorXd& strengths) {
    VectorXd chances = strengths(table.entrants);
    chances = (chances.array() - chances.maxCoeff()).exp();
    return chances / chances.sum();
}

struct Slope {
    VectorXd gradient;
    MatrixXd information;
};

Slope slope_at(const VectorXd& strengths, const std::vector<Table>& tables) {
    const auto size = strengths.size();
    Slope slope{VectorXd::Zero(size), MatrixXd::Zero(size, size)};
    for (const Table& table : tables) {
        const VectorXd chances = chances_at(table, strengths);
        for (std::size_t a = 0; a < table.entrants.size(); ++a) {
            for (std::size_t b = 0; b < table.entrants.size(); ++b) {
                if (a == b) continue;
                // The sums go pair by pair, since 1 - chance would lose all its digits in a very lopsided matchup.
                const double weight = table.wins.sum() * chances[a] * chances[b];
                slope.gradient[table.entrants[a]] += table.wins[a] * chances[b] - table.wins[b] * chances[a];
                slope.information(table.entrants[a], table.entrants[a]) += weight;
                slope.information(table.entrants[a], table.entrants[b]) -= weight;
            }
        }
    }
    // Only differences are determined, so the first entrant is held still until the results are centred.
    slope.information(0, 0) *= 2;
    return slope;
}

/// Applies Newton's method to a concave likelihood, with short steps while far from the top.
VectorXd fit(const std::vector<Table>& tables, Eigen::Index entrants) {
    constexpr int kMostSteps = 500;
    constexpr double kSettled = 1e-10;
    VectorXd strengths = VectorXd::Zero(entrants);
    Phase phase("rating", 0);
    for (int i = 0; i < kMostSteps; ++i) {
        phase.at(i);
        const Slope slope = slope_at(strengths, tables);
        const VectorXd step = slope.information.ldlt().solve(slope.gradient);
        const double length = step.maxCoeff() - step.minCoeff();
        strengths += step / std::max(1.0, length);
        if (length < kSettled) break;
    }
    return strengths.array() - strengths.mean();
}

/// A leeway says how far a seat's wins may be off, or an entrant's strength.
struct Leeway {
    VectorXd down;
    VectorXd up;
};

/// Ratings follow the log-odds of the wins, and where wins or losses are few those are far from a straight line. So
/// each end of such an interval is given as the number of wins that would move the log-odds as far along that line.
Leeway leeway_of_wins(const Table& table, const VectorXd& strengths, double confidence) {
    constexpr double kFew = 10;
    // If none was seen, Jeffreys' interval for a count begins here. It goes with the half win that is imagined.
    const double least = std::pow(normal_bound((1 - confidence) / 2), 2) / 2;
    const VectorXd chances = chances_at(table, strengths);
    const double all = table.wins.sum();
    Leeway leeway{VectorXd(chances.size()), VectorXd(chances.size())};
    for (Eigen::Index seat = 0; seat < chances.size(); ++seat) {
        const Estimate& rate = table.rates[seat];
        leeway.down[seat] = leeway.up[seat] = normal_bound(confidence) * table.games * rate.error;
        const double won = std::max(least, all * chances[seat]);
        const double lost = std::max(least, all * (1 - chances[seat]));
        if (std::min(won, lost) >= kFew) continue;
        const auto along_line = [&](double more) {
            const double odds = std::max(least, won + more) / std::max(least, lost - more);
            return won * lost / all * std::abs(portable_log(odds / (won / lost)));
        };
        leeway.down[seat] = along_line(table.games * rate.low - table.wins[seat]);
        leeway.up[seat] = along_line(all - table.games * (1 - rate.high) - table.wins[seat]);
    }
    return leeway;
}

/// The tables share their dice, so their errors are related in unknown ways. Adding up the effects, and not their
/// squares, gives a bound that holds whatever the relation.
Leeway leeway_of_strengths(const VectorXd& strengths, const std::vector<Table>& tables, double confidence) {
    const auto size = strengths.size();
    MatrixXd effects = slope_at(strengths, tables).information.ldlt().solve(MatrixXd::Identity(size, size));
    effects.rowwise() -= effects.colwise().mean().eval();
    Leeway leeway{VectorXd::Zero(size), VectorXd::Zero(size)};
    for (const Table& table : tables) {
        // One seat's win is another's loss, so only the differences between the seats have an effect.
        MatrixXd of_seats = effects(Eigen::seqN(0, size), table.entrants);
        of_seats.colwise() -= of_seats.rowwise().mean().eval();
        const MatrixXd helps = of_seats.cwiseMax(0);
        const MatrixXd harms = helps - of_seats;
        const Leeway wins = leeway_of_wins(table, strengths, confidence);
        leeway.down += helps * wins.down + harms * wins.up;
        leeway.up += helps * wins.up + harms * wins.down;
    }
    return leeway;
}

}  // namespace

std::vector<Rating> rate_entrants(const Study& study) {
    fix_eigen_block_sizes();
    const std::vector<std::string> labels = entrant_labels(study);
    const std::vector<Table> tables = tables_of(study);
    const VectorXd strengths = fit(tables, static_cast<Eigen::Index>(labels.size()));
    const Leeway leeway = leeway_of_strengths(strengths, tables, study.plan.confidence);
    const double z = normal_bound(study.plan.confidence);
    std::vector<Rating> ratings;
    for (Eigen::Index i = 0; i < strengths.size(); ++i) {
        constexpr double kSameStrength = 1e-9;
        const double elo = kEloPerLogOdds * strengths[i];
        const double low = elo - kEloPerLogOdds * leeway.down[i];
        const double high = elo + kEloPerLogOdds * leeway.up[i];
        ratings.push_back({labels[i],
                           {elo, low, high, (high - low) / (2 * z)},
                           1 + static_cast<int>((strengths.array() > strengths[i] + kSameStrength).count())});
    }
    for (std::size_t matchup = 0; matchup < tables.size(); ++matchup) {
        const Tally& tally = study.progress[matchup].tally;
        for (std::size_t seat = 0; seat < tally.players.size(); ++seat) {
            ratings[tables[matchup].entrants[seat]].games += tally.games.sum;
            ratings[tables[matchup].entrants[seat]].wins += tally.players[seat].wins.sum;
        }
    }
    return ratings;
}

void write_ratings(const Study& study, std::span<const Rating> ratings, const RowSink& rows) {
    int player = 0;
    for (const Rating& rating : ratings) {
        rows.write(Row()
                       .count("player", ++player)
                       .label("strategy", rating.label)
                       .count("rank", rating.rank)
                       .estimate("rating", rating.elo)
                       .count("games", rating.games)
                       .count("wins", rating.wins)
                       .add("game", study.facts.front().game)
                       .add("rules", study.facts.front().rules)
                       .seed(study.plan.schedule.seed)
                       .setting("confidence", study.plan.confidence));
    }
}

}  // namespace dicelab
