
#include <algorithm>
#include <array>
#include <limits>

#include "analysis/intervals.h"
#include "base/portable_math.h"

namespace dicelab {
namespace {

constexpr int kBets = 48;
constexpr double kBoldestStake = 0.8;
/// The rest of the wealth goes to the bets that are too timid for the gap. They serve rare events and long runs.
constexpr double kShareOfMainBets = 0.9;

/// On an outcome y of -1 or more, log(1 + stake * y) is at least stake * y - risk * y^2. So a bet's wealth is bounded
/// below by two sums that every tally has.
struct Bet {
    double stake;
    double risk;
};

const std::array<Bet, kBets>& bets() {
    static const auto all = [] {
        std::array<Bet, kBets> made{};
        double stake = kBoldestStake;
        for (Bet& bet : made) {
            // The risk is -log(1 - stake) - stake, summed as a series, which keeps its digits for a small stake.
            double risk = 0;
            for (int power = 200; power >= 2; --power) risk = risk * stake + 1.0 / power;
            bet = {stake, risk * stake * stake};
            stake /= 2;
        }
        return made;
    }();
    return all;
}

}  // namespace

/// The best stake is smallest when every outcome lies at an end of the range, and is then twice the gap.
Bettor::Bettor(double gap) {
    while (main_bets_ < kBets - 1 && bets()[main_bets_].stake >= gap) ++main_bets_;
}

double Bettor::evidence_above(const BoundedSums& sums, double claim) const {
    const auto real = [](Wide sum) { return static_cast<double>(sum); };
    const double excess = real(sums.quantity.sum) / sums.units - claim * real(sums.games.sum);
    if (claim <= sums.least) return excess > 0 ? std::numeric_limits<double>::infinity() : 0;
    const double squares = real(sums.quantity.squares) / (sums.units * sums.units) -
                           2 * claim * real(sums.quantity.by_games) / sums.units +
                           claim * claim * real(sums.games.squares);
    const double worst_loss = sums.most_games * (claim - sums.least);

    std::array<double, kBets> growth{};
    for (int i = 0; i < kBets; ++i) {
        const Bet& bet = bets()[i];
        growth[i] = bet.stake * excess / worst_loss - bet.risk * std::max(squares, 0.0) / (worst_loss * worst_loss);
    }
    const double largest = *std::max_element(growth.begin(), growth.end());
    double wealth = 0;
    for (int i = 0; i < kBets; ++i) {
        const double share =
            i < main_bets_ ? kShareOfMainBets / main_bets_ : (1 - kShareOfMainBets) / (kBets - main_bets_);
        wealth += share * portable_exp(growth[i] - largest);
    }
    return largest + portable_log(wealth);
}

/// Refuting a claim refutes every lower one, so bisection errs only towards a wider interval.
double Bettor::highest_refuted(const BoundedSums& sums, double mean, double evidence_needed) const {
    constexpr int kHalvings = 44;
    double refuted = sums.least;
    for (int i = 0; i < kHalvings; ++i) {
        const double middle = (refuted + mean) / 2;
        (evidence_above(sums, middle) >= evidence_needed ? refuted : mean) = middle;
    }
    return refuted;
}

Estimate Bettor::widen(Estimate estimate, const BoundedSums& sums, double confidence) const {
    const double needed = portable_log(2 / (1 - confidence));
    estimate.low = highest_refuted(sums, estimate.value, needed);
    estimate.high = -highest_refuted(sums.negated(), -estimate.value, needed);
    return estimate;
}

}  // namespace dicelab
