#include "analysis/sequential_test.h"

namespace dicelab {

double SequentialTest::evidence(const Estimates& estimates) const {
    const bool by_points = metric == Metric::points;
    const Sample sample = by_points ? estimates.net(0) : estimates.contest_wins(0);
    const double lead = sample.mean - (by_points ? 0 : 0.5);
    const double lower = expectation == Expectation::better ? 0 : -margin;
    // The variance is estimated under each hypothesis. One imagined set as far out as a game allows keeps it above
    // zero for identical strategies, and keeps a quiet start from deciding.
    const double extreme = by_points ? estimates.scoring().most_points : 1;
    const double variance = (sample.scatter + extreme * extreme) / sample.sets;
    const double from_upper = lead - (lower + margin);
    return sample.sets / 2 * std::log1p(margin * (2 * from_upper + margin) / (variance + from_upper * from_upper));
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
