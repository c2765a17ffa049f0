#include "analysis/intervals.h"

#include <algorithm>
#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>
#include <boost/multiprecision/cpp_int.hpp>
#include <cmath>

namespace dicelab {
namespace {

/// `long double` differs between architectures, and results must not.
using InDouble = boost::math::policies::policy<boost::math::policies::promote_double<false>>;

double student_bound(double confidence, double freedom) {
    const boost::math::students_t_distribution<double, InDouble> student(freedom);
    return quantile(complement(student, (1 - confidence) / 2));
}

}  // namespace

double Estimate::reach() const { return std::max(value - low, high - value); }

double normal_bound(double confidence) { return simultaneous_bound(confidence, 1); }

double simultaneous_bound(double confidence, std::size_t comparisons) {
    const double tail = (1 - confidence) / 2 / static_cast<double>(std::max<std::size_t>(comparisons, 1));
    return quantile(complement(boost::math::normal_distribution<double, InDouble>(), tail));
}

Sample Sample::per_game(const Moments& quantity, const Moments& games, std::uint64_t sets) {
    // The residue is the sum of (x - mean * g)^2, times (sum of g)^2. It is worked out in integers, so that no scatter
    // at all comes out as exactly 0.
    using Exact = boost::multiprecision::int512_t;
    const Exact x = quantity.sum;
    const Exact g = games.sum;
    const Exact residue =
        g * g * Exact(quantity.squares) - 2 * x * g * Exact(quantity.by_games) + x * x * Exact(games.squares);
    const auto total = static_cast<double>(games.sum);
    const double per_set = total / static_cast<double>(sets);
    return {static_cast<double>(sets), static_cast<double>(quantity.sum) / total,
            residue.convert_to<double>() / (total * total) / (per_set * per_set)};
}

Sample Sample::per_entry(const Moments& quantity, int entries, std::uint64_t sets) {
    const Wide total = Wide{sets} * entries;
    return per_game({quantity.sum, quantity.squares, quantity.sum * entries}, {total, total * entries, total * entries},
                    sets);
}

Estimate rate_estimate(const Sample& sample, double confidence) {
    const double z = normal_bound(confidence);
    // Scaling the shares of ties can round a rate past 1.
    const double p = std::min(sample.mean, 1.0);
    // Sets scatter most when their games always agree, and then a set counts as one game. The soft floor keeps the
    // effective size finite when no scatter was seen, as for a strategy paired with itself.
    const double unseen = z * z / 4;
    const auto floored = [&](double scatter) { return std::sqrt(scatter * scatter + unseen * unseen); };
    const double size = sample.sets * floored(sample.sets * p * (1 - p)) / floored(sample.scatter);
    const double centre = (p * size + z * z / 2) / (size + z * z);
    const double half = z * std::sqrt(size * p * (1 - p) + z * z / 4) / (size + z * z);
    return {p, std::clamp(centre - half, 0.0, p), std::clamp(centre + half, p, 1.0), half / z};
}

Estimate mean_estimate(const Sample& sample, double confidence, double least, std::optional<double> most) {
    const double mean = sample.mean;
    const double tail = (1 - confidence) / 2;
    if (sample.scatter > 0) {
        const double error = std::sqrt(sample.scatter / (sample.sets * (sample.sets - 1)));
        const double half = student_bound(confidence, sample.sets - 1) * error;
        return {mean, std::max(least, mean - half), std::min(most.value_or(mean + half), mean + half), error};
    }
    // All sets were alike. Other outcomes may still have this chance, and could lie anywhere in the range. A length
    // is given the upper limit that one draw of an exponential variable has.
    const double unseen = -std::expm1(std::log(tail) / sample.sets);
    const double low = mean - unseen * (mean - least);
    const double high = mean + unseen * (most.value_or(mean / tail) - mean);
    return {mean, low, high, (high - low) / (2 * normal_bound(confidence))};
}

}  // namespace dicelab
