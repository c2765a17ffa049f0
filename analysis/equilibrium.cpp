#include "analysis/equilibrium.h"

#include <Eigen/Dense>
#include <algorithm>

#include "analysis/eigen_blocks.h"
#include "analysis/tournament.h"
#include "base/portable_math.h"
#include "base/supervision.h"

namespace dicelab {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

/// Returns how many orders of seats a table stands for.
int orders_of(std::vector<int> table, First first) {
    const std::vector<int> start = table;
    int orders = 0;
    do {
        std::rotate(table.begin(), table.begin() + 1, table.end());
        ++orders;
    } while (first != First::listed && table != start);
    return orders;
}

double power(double base, int exponent) {
    double product = 1;
    while (exponent-- > 0) product *= base;
    return product;
}

/// Gives each entrant's win rate in a seat drawn at random, as a polynomial in the shares of the mix that it meets.
class Payoffs {
  public:
    struct At {
        VectorXd rates;
        VectorXd errors;  // Errors are added up, since the tables share their dice.
        MatrixXd slopes;  // These are the derivatives by the logarithm of each share.
    };

    explicit Payoffs(const Study& study) : study_(study), players_(study.facts[0].players()) {
        for (std::size_t matchup = 0; matchup < study.facts.size(); ++matchup) {
            const Estimates estimates = study.estimates(matchup);
            const double weight =
                1.0 * orders_of(study.plan.matchups[matchup].entrants, study.plan.schedule.first) / players_;
            for (int seat = 0; seat < players_; ++seat) {
                const Estimate rate = estimates.contest_win_rate(seat);
                seats_.push_back({.value = weight * rate.value, .error = weight * rate.error});
            }
        }
    }

    double even() const { return 1.0 / players_; }

    At at(const VectorXd& shares) const {
        const auto size = shares.size();
        At found{VectorXd::Zero(size), VectorXd::Zero(size), MatrixXd::Zero(size, size)};
        // Among copies of itself an entrant has an even share.
        for (Eigen::Index i = 0; i < size; ++i) {
            found.rates[i] = even() * power(shares[i], players_ - 1);
            found.slopes(i, i) = (players_ - 1) * found.rates[i];
        }
        for (std::size_t i = 0; i < seats_.size(); ++i) {
            const std::vector<int>& table = study_.plan.matchups[i / players_].entrants;
            const auto other = [&](int place) { return table[(i + place) % players_]; };
            double chance = 1;
            for (int place = 1; place < players_; ++place) chance *= shares[other(place)];
            found.rates[other(0)] += chance * seats_[i].value;
            found.errors[other(0)] += chance * seats_[i].error;
            for (int place = 1; place < players_; ++place)
                found.slopes(other(0), other(place)) += chance * seats_[i].value;
        }
        return found;
    }

  private:
    const Study& study_;
    int players_;
    std::vector<Estimate> seats_;  // The rates are by matchup and seat, times the weight of the table.
};

/// Returns shares in proportion to the exponentials of `logs`.
VectorXd shares_of(const VectorXd& logs) {
    constexpr double kNothing = -200;
    const double largest = logs.maxCoeff();
    const VectorXd weights =
        logs.unaryExpr([&](double log) { return log - largest < kNothing ? 0 : portable_exp(log - largest); });
    return weights / weights.sum();
}

/// Uses Newton's method to find the mix whose logarithms are `sharpness` times the win rates against it.
std::optional<VectorXd> settle(const Payoffs& payoffs, VectorXd logs, double sharpness) {
    constexpr int kMostSteps = 12;
    constexpr double kSettled = 1e-6;
    const auto size = logs.size();
    for (int i = 0; i < kMostSteps; ++i) {
        throw_if_interrupted();
        const VectorXd shares = shares_of(logs);
        const Payoffs::At at = payoffs.at(shares);
        const VectorXd miss = logs - sharpness * (at.rates.array() - payoffs.even()).matrix();
        const MatrixXd slopes = at.slopes - at.slopes.rowwise().sum() * shares.transpose();
        const VectorXd step = (MatrixXd::Identity(size, size) - sharpness * slopes).partialPivLu().solve(miss);
        if (!step.allFinite()) break;
        logs -= step;
        if (step.cwiseAbs().maxCoeff() < kSettled) return logs;
    }
    return std::nullopt;
}

/// Where the path bends back, as it can for three players or more, small moves towards the best replies find another.
VectorXd drift(const Payoffs& payoffs, VectorXd logs, double sharpness) {
    constexpr int kMoves = 500;
    for (int i = 0; i < kMoves; ++i) {
        throw_if_interrupted();
        const VectorXd rates = payoffs.at(shares_of(logs)).rates.array() - payoffs.even();
        logs += (sharpness * rates - logs) / (1 + sharpness);
    }
    return logs;
}

/// Follows the logit equilibria (McKelvey and Palfrey, 1995) from even shares, and keeps the mix that is least beaten.
VectorXd least_beaten_mix(const Payoffs& payoffs, Eigen::Index entrants) {
    constexpr double kSharpest = 1e8;
    constexpr double kLeastGrowth = 0.01;
    constexpr int kMostTries = 2000;
    VectorXd logs = VectorXd::Zero(entrants);
    VectorXd best = shares_of(logs);
    double sharpness = 0.5;
    double growth = 1;
    Phase phase("finding the equilibrium", portable_log(2 * kSharpest));
    for (int i = 0; i < kMostTries && sharpness < kSharpest; ++i) {
        phase.at(portable_log(2 * sharpness));
        const double next = sharpness * (1 + growth);
        const std::optional<VectorXd> settled = settle(payoffs, logs, next);
        if (!settled && growth > kLeastGrowth) {
            growth /= 2;
            continue;
        }
        logs = settled ? *settled : drift(payoffs, logs, next);
        sharpness = next;
        growth = std::min(1.0, 1.5 * growth);
        const VectorXd shares = shares_of(logs);
        if (payoffs.at(shares).rates.maxCoeff() < payoffs.at(best).rates.maxCoeff()) best = shares;
    }
    return best;
}

}  // namespace

bool has_every_table(const Plan& plan) {
    if (!plan.is_tournament()) return false;
    int entrants = 0;
    double orders = 0;
    for (const MatchupPlan& table : plan.matchups) {
        entrants = std::max(entrants, 1 + *std::max_element(table.entrants.begin(), table.entrants.end()));
        orders += orders_of(table.entrants, plan.schedule.first);
    }
    return orders + entrants == power(entrants, static_cast<int>(plan.matchups[0].entrants.size()));
}

Equilibrium find_equilibrium(const Study& study) {
    constexpr double kLeastShare = 1e-6;
    fix_eigen_block_sizes();
    const Payoffs payoffs(study);
    VectorXd shares = least_beaten_mix(payoffs, static_cast<Eigen::Index>(entrant_labels(study).size()));
    shares = (shares.array() < kLeastShare).select(0, shares);
    shares /= shares.sum();
    const Payoffs::At at = payoffs.at(shares);
    const double z = normal_bound(study.plan.confidence);
    Equilibrium equilibrium{{shares.begin(), shares.end()}, {}};
    for (Eigen::Index i = 0; i < shares.size(); ++i) {
        const double reach = z * at.errors[i];
        equilibrium.win_rates.push_back(
            {at.rates[i], std::max(0.0, at.rates[i] - reach), std::min(1.0, at.rates[i] + reach), at.errors[i]});
    }
    return equilibrium;
}

void write_equilibrium(const Study& study, const Equilibrium& equilibrium, const RowSink& rows) {
    const std::vector<std::string> labels = entrant_labels(study);
    const MatchupFacts& facts = study.facts.front();
    for (std::size_t i = 0; i < labels.size(); ++i) {
        const Estimate& rate = equilibrium.win_rates[i];
        Row row;
        row.label("strategy", labels[i]).real("share", equilibrium.shares[i]);
        rate.error == 0 ? row.exact("win_rate", rate.value) : row.estimate("win_rate", rate);
        rows.write(row.label("game", facts.game)
                       .add("rules", facts.rules)
                       .count("players", facts.players())
                       .seed(study.plan.schedule.seed)
                       .setting("confidence", study.plan.confidence));
    }
}

}  // namespace dicelab
