#include "analysis/tuning/cma_es.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cmath>

#include "analysis/tuning/draws.h"

namespace dicelab {
namespace {

using Point = CmaEs::Point;

Point minimum_of(double (*cost)(const Point&), const Point& start, int generations) {
    CmaEs search(start, 0.5, 12, 1);
    for (int i = 0; i < generations; ++i) {
        std::vector<double> scores;
        for (const Point& point : search.sample()) scores.push_back(-cost(point));
        search.update(scores);
    }
    return search.mean();
}

double rosenbrock(const Point& x) {
    double sum = 0;
    for (std::size_t i = 1; i < x.size(); ++i) {
        const double off_valley = x[i] - x[i - 1] * x[i - 1];
        sum += 100 * off_valley * off_valley + (1 - x[i - 1]) * (1 - x[i - 1]);
    }
    return sum;
}

/// Its axes differ a thousandfold in length and lie across the coordinates, so only a learnt covariance gets far.
double slanted_ellipsoid(const Point& x) {
    double sum = 0;
    double partial = 0;
    for (std::size_t i = 0; i < x.size(); ++i) {
        partial += x[i] - 2;
        sum += std::pow(100, i) * partial * partial;
    }
    return sum;
}

TEST(CmaEs, FollowsRosenbrocksValley) {
    for (const double x : minimum_of(rosenbrock, Point(5), 400)) EXPECT_NEAR(x, 1, 1e-6);
}

TEST(CmaEs, LearnsTheShapeOfAnEllipsoid) {
    for (const double x : minimum_of(slanted_ellipsoid, Point(4), 200)) EXPECT_NEAR(x, 2, 1e-6);
}

TEST(CmaEs, GivesTheSameBitsEverywhere) {
    EXPECT_EQ(fmt::format("{:a}", minimum_of(rosenbrock, Point(3), 30)[0]), "0x1.ff1a95a8bceb2p-2");
}

TEST(Draws, AreStandardNormal) {
    constexpr int kCount = 200'000;
    Draws draws(1, Draws::kSamples);
    std::array<double, 3> moments{};
    for (int i = 0; i < kCount; ++i) {
        const double x = draws.normal();
        moments = {moments[0] + x / kCount, moments[1] + x * x / kCount, moments[2] + std::pow(x, 4) / kCount};
    }
    EXPECT_NEAR(moments[0], 0, 0.01);
    EXPECT_NEAR(moments[1], 1, 0.015);
    EXPECT_NEAR(moments[2], 3, 0.1);
}

}  // namespace
}  // namespace dicelab
