// This is the covariance matrix adaptation evolution strategy (Hansen, arXiv:1604.00772), with positive weights only. A
// seed gives the same search on any machine.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace dicelab {

class CmaEs {
  public:
    using Point = std::vector<double>;

    CmaEs(const Point& start, double step_size, int population, std::uint64_t seed);
    ~CmaEs();

    std::vector<Point> sample();

    /// Updates the search with the `scores` of the latest sample. Higher is better.
    void update(std::span<const double> scores);

    Point mean() const;

    /// Returns the spread of the samples along their longest axis.
    double step_size() const;

  private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace dicelab
