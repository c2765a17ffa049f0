#include "tests/support/chi_square.h"

#include <boost/math/distributions/chi_squared.hpp>
#include <numeric>

namespace dicelab {

testing::AssertionResult fits(const std::vector<double>& counts, std::vector<double> chances) {
    const auto cells = static_cast<double>(counts.size());
    if (chances.empty()) chances.assign(counts.size(), 1 / cells);
    const double total = std::accumulate(counts.begin(), counts.end(), 0.0);
    double statistic = 0;
    for (std::size_t i = 0; i < counts.size(); ++i) {
        statistic += std::pow(counts[i] - total * chances[i], 2) / (total * chances[i]);
    }
    const double p = cdf(complement(boost::math::chi_squared(cells - 1), statistic));
    return testing::AssertionResult(p > 1e-4) << "chi-square " << statistic << " in " << cells << " cells, p = " << p;
}

}  // namespace dicelab
