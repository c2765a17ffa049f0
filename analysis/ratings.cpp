#include "analysis/ratings.h"

#include <Eigen/Cholesky>
#include <numbers>

#include "analysis/csv.h"
#include "analysis/eigen_blocks.h"
#include "analysis/tournament.h"
#include "sim/supervision.h"

namespace dicelab {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

constexpr double kEloPerLogOdds = 400 / std::numbers::ln10;

/// Given to every seat of every table, so that winning or losing everything still has a finite rating.
constexpr double kImaginedWins = 0.5;

struct Table {
    std::vector<int> entrants;
    VectorXd wins;
    VectorXd errors;  // of the wins
};

std::vector<Table> tables_of(const Study& study) {
    std::vector<Table> tables;
    for (std::size_t matchup = 0; matchup < study.facts.size(); ++matchup) {
        const Estimates estimates = study.estimates(matchup);
        const auto games = static_cast<double>(study.progress[matchup].tally.games.sum);
        Table table{study.plan.matchups[matchup].entrants, VectorXd(estimates.players()),
                    VectorXd(estimates.players())};
        for (int seat = 0; seat < estimates.players(); ++seat) {
            const Estimate rate = estimates.win_rate(seat);
            table.wins[seat] = games * rate.value + kImaginedWins;
            table.errors[seat] = games * rate.error;
        }
        tables.push_back(std::move(table));
    }
    return tables;
}

struct Slope {
    VectorXd gradient;
    MatrixXd information;
};

Slope slope_at(const VectorXd& strengths, const std::vector<Table>& tables) {
    const auto size = strengths.size();
    Slope slope{VectorXd::Zero(size), MatrixXd::Zero(size, size)};
    for (const Table& table : tables) {
        VectorXd chances = strengths(table.entrants);
        chances = (chances.array() - chances.maxCoeff()).exp();
        chances /= chances.sum();
        for (std::size_t a = 0; a < table.entrants.size(); ++a) {
            for (std::size_t b = 0; b < table.entrants.size(); ++b) {
                if (a == b) continue;
                // Pair by pair, since 1 - chance would lose all its digits in a very lopsided matchup.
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

/// Newton's method on a concave likelihood, with short steps while far from the top.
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

/// The tables share their dice, so their errors are related in unknown ways. Adding up the effects, and not their
/// squares, gives a bound that holds whatever the relation.
VectorXd error_bounds(const VectorXd& strengths, const std::vector<Table>& tables) {
    const auto size = strengths.size();
    MatrixXd effects = slope_at(strengths, tables).information.ldlt().solve(MatrixXd::Identity(size, size));
    effects.rowwise() -= effects.colwise().mean().eval();
    VectorXd errors = VectorXd::Zero(size);
    for (const Table& table : tables) {
        // One seat's win is another's loss, so only the differences between the seats have an effect.
        MatrixXd of_seats = effects(Eigen::seqN(0, size), table.entrants);
        of_seats.colwise() -= of_seats.rowwise().mean().eval();
        errors += of_seats.cwiseAbs() * table.errors;
    }
    return errors;
}

}  // namespace

std::vector<Rating> rate_entrants(const Study& study) {
    fix_eigen_block_sizes();
    const std::vector<std::string> labels = entrant_labels(study);
    const std::vector<Table> tables = tables_of(study);
    const VectorXd strengths = fit(tables, static_cast<Eigen::Index>(labels.size()));
    const VectorXd errors = kEloPerLogOdds * error_bounds(strengths, tables);
    const double z = normal_bound(study.plan.confidence);
    std::vector<Rating> ratings;
    for (Eigen::Index i = 0; i < strengths.size(); ++i) {
        constexpr double kSameStrength = 1e-9;
        const double elo = kEloPerLogOdds * strengths[i];
        ratings.push_back({labels[i],
                           {elo, elo - z * errors[i], elo + z * errors[i], errors[i]},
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
