#include "analysis/review/review.h"

namespace dicelab {

void LossSums::add_set(std::int64_t loss, std::int64_t decisions) {
    loss_.add_set(loss, decisions);
    decisions_.add_set(decisions, decisions);
}

KindOfError LossSums::result(std::string name, std::uint64_t sets, int games_in_set, double confidence) const {
    const Sample a_game = Sample::per_entry(loss_, games_in_set, sets).scaled(1 / kUnits);
    const auto estimate = [&](const Sample& sample) {
        return mean_estimate(sample, confidence, 0,
                             sample.scatter > 0 ? std::nullopt : std::optional(std::max(1.0, sample.mean)));
    };
    return {std::move(name), static_cast<double>(decisions_.sum) / static_cast<double>(sets * games_in_set),
            estimate(decisions_.sum == 0 ? a_game : Sample::per_game(loss_, decisions_, sets).scaled(1 / kUnits)),
            estimate(a_game)};
}

}  // namespace dicelab
