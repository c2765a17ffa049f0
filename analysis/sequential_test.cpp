#include "analysis/sequential_test.h"

#include <algorithm>
#include "base/portable_math.h"

namespace dicelab {

namespace {

/// Returns the lower hypothesis as a win rate, in net points, or as a lead over a rival.
double lower_hypothesis(const SequentialTest& test, const Estimates& estimates) {
    const double level = test.metric == Metric::points || estimates.has_lead() ? 0 : 0.5;
    return level - (test.expectation == Expectation::better ? 0 : test.margin);
}

/// Where the lowest score wins, the first player's lead is the second's net points.
int seat_for_points(const Estimates& estimates) { return estimates.scoring().lowest_wins ? 1 : 0; }

}  // namespace

Bettor SequentialTest::bettor(const Scoring& scoring) const {
    return Bettor(metric == Metric::points ? margin / (2.0 * scoring.most_points) : margin);
}

double SequentialTest::upper_bound() const { return -portable_log(alpha); }

double SequentialTest::lower_bound() const { return portable_log(beta); }

double SequentialTest::evidence(const Estimates& estimates) const {
    const BoundedSums sums = estimates.has_lead()       ? estimates.lead_sums(metric == Metric::points)
                             : metric == Metric::points ? estimates.net_sums(seat_for_points(estimates))
                                                        : estimates.contest_win_sums(0);
    const Bettor bets = bettor(estimates.scoring());
    const double lower = lower_hypothesis(*this, estimates);
    const double against_lower = std::max(0.0, bets.evidence_above(sums, lower));
    const double against_upper = std::max(0.0, bets.evidence_below(sums, lower + margin));
    return against_lower / upper_bound() >= against_upper / -lower_bound() ? against_lower : -against_upper;
}

Verdict SequentialTest::leaning(const Estimates& estimates) const {
    const double mean =
        (metric == Metric::points ? estimates.net(seat_for_points(estimates)) : estimates.contest_wins(0)).mean;
    return mean > lower_hypothesis(*this, estimates) + margin / 2 ? Verdict::holds : Verdict::fails;
}

Verdict SequentialTest::verdict(const Estimates& estimates) const {
    const double found = evidence(estimates);
    return found >= upper_bound() ? Verdict::holds : found <= lower_bound() ? Verdict::fails : Verdict::undecided;
}

std::string_view SequentialTest::name(Verdict verdict) const {
    if (verdict == Verdict::undecided) return "undecided";
    if (expectation == Expectation::better) return verdict == Verdict::holds ? "better" : "not-better";
    return verdict == Verdict::holds ? "not-worse" : "worse";
}

}  // namespace dicelab
