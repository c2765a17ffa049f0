// The arithmetic is spelt out, since a library's order of summing follows the CPU and its own version. The covariance's
// Cholesky factor stands in for its symmetric root, which needs no eigenvectors and samples the same distribution.
#include "analysis/tuning/cma_es.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "analysis/tuning/draws.h"
#include "base/portable_math.h"

namespace dicelab {
namespace {

using Point = CmaEs::Point;
using Matrix = std::vector<Point>;  // A matrix is stored by row.

double dot(const Point& a, const Point& b) { return std::inner_product(a.begin(), a.end(), b.begin(), 0.0); }

double length(const Point& point) { return std::sqrt(dot(point, point)); }

Point times(const Matrix& matrix, const Point& point) {
    Point product;
    for (const Point& row : matrix) product.push_back(dot(row, point));
    return product;
}

/// Sets total = kept * total + weight * more.
void blend(Point& total, double kept, double weight, const Point& more) {
    for (std::size_t i = 0; i < total.size(); ++i) total[i] = kept * total[i] + weight * more[i];
}

void add_outer_product(Matrix& total, double kept, double weight, const Point& step) {
    for (std::size_t i = 0; i < total.size(); ++i) blend(total[i], kept, weight * step[i], step);
}

Matrix cholesky_factor(const Matrix& covariance) {
    Matrix factor(covariance.size(), Point(covariance.size()));
    for (std::size_t i = 0; i < factor.size(); ++i) {
        for (std::size_t j = 0; j <= i; ++j) {
            const double rest = covariance[i][j] - dot(factor[i], factor[j]);
            // Rounding can leave a vanishing direction below zero.
            factor[i][j] = i == j ? std::sqrt(std::max(rest, 0.0)) : factor[j][j] > 0 ? rest / factor[j][j] : 0;
        }
    }
    return factor;
}

/// Finds the eigenvalue by power iteration.
double largest_eigenvalue(const Matrix& covariance) {
    constexpr int kIterations = 100;
    Point direction(covariance.size());
    std::iota(direction.begin(), direction.end(), 1.0);
    double stretch = length(direction);
    for (int i = 0; i < kIterations && stretch > 0; ++i) {
        for (double& coordinate : direction) coordinate /= stretch;
        direction = times(covariance, direction);
        stretch = length(direction);
    }
    return stretch;
}

}  // namespace

struct CmaEs::State {
    Draws draws;
    Point mean;
    double sigma = 0;
    Matrix normals{};  // Each point of the latest sample was made from one row.
    Point weights{};   // These weigh the better half of a sample, the best first.
    Matrix covariance{};
    Matrix root{};
    Point sigma_path{};
    Point covariance_path{};
};

CmaEs::CmaEs(const Point& start, double step_size, int population, std::uint64_t seed)
    : state_(std::make_unique<State>(State{Draws(seed, Draws::kSamples), start, step_size})) {
    State& s = *state_;
    const Point origin(start.size());
    s.normals.assign(population, origin);
    for (int rank = 1; rank <= population / 2; ++rank) s.weights.push_back(portable_log((population + 1) / 2.0 / rank));
    const double total = std::accumulate(s.weights.begin(), s.weights.end(), 0.0);
    for (double& weight : s.weights) weight /= total;
    s.covariance.assign(start.size(), origin);
    for (std::size_t i = 0; i < start.size(); ++i) s.covariance[i][i] = 1;
    s.root = s.covariance;
    s.sigma_path = s.covariance_path = origin;
}

CmaEs::~CmaEs() = default;

std::vector<Point> CmaEs::sample() {
    State& s = *state_;
    std::vector<Point> points;
    for (Point& normals : s.normals) {
        for (double& value : normals) value = s.draws.normal();
        blend(points.emplace_back(s.mean), 1, s.sigma, times(s.root, normals));
    }
    return points;
}

void CmaEs::update(std::span<const double> scores) {
    State& s = *state_;
    const auto n = static_cast<double>(s.mean.size());
    const double parents = 1 / dot(s.weights, s.weights);
    const double sigma_rate = (parents + 2) / (n + parents + 5);
    const double damping = 1 + sigma_rate + 2 * std::max(0.0, std::sqrt((parents - 1) / (n + 1)) - 1);
    const double path_rate = (4 + parents / n) / (n + 4 + 2 * parents / n);
    const double rank_one_rate = 2 / ((n + 1.3) * (n + 1.3) + parents);
    const double rank_mu_rate =
        std::min(1 - rank_one_rate, 2 * (parents - 2 + 1 / parents) / ((n + 2) * (n + 2) + parents));
    const double expected_length = std::sqrt(n) * (1 - 1 / (4 * n) + 1 / (21 * n * n));

    std::vector<std::size_t> order(scores.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](auto a, auto b) { return scores[a] > scores[b]; });

    Point normal_step(s.mean.size());
    for (std::size_t rank = 0; rank < s.weights.size(); ++rank) {
        const Point& normals = s.normals[order[rank]];
        blend(normal_step, 1, s.weights[rank], normals);
        const double kept = rank == 0 ? 1 - rank_one_rate - rank_mu_rate : 1;
        add_outer_product(s.covariance, kept, rank_mu_rate * s.weights[rank], times(s.root, normals));
    }
    const Point step = times(s.root, normal_step);
    blend(s.mean, 1, s.sigma, step);
    blend(s.sigma_path, 1 - sigma_rate, std::sqrt(sigma_rate * (2 - sigma_rate) * parents), normal_step);
    // While the step size is catching up, the long path says nothing about shape.
    const bool is_settled = length(s.sigma_path) < (1.4 + 2 / (n + 1)) * expected_length;
    blend(s.covariance_path, 1 - path_rate, is_settled ? std::sqrt(path_rate * (2 - path_rate) * parents) : 0, step);
    add_outer_product(s.covariance, 1, rank_one_rate, s.covariance_path);
    s.sigma *= portable_exp(sigma_rate / damping * (length(s.sigma_path) / expected_length - 1));
    s.root = cholesky_factor(s.covariance);
}

Point CmaEs::mean() const { return state_->mean; }

double CmaEs::step_size() const { return state_->sigma * std::sqrt(largest_eigenvalue(state_->covariance)); }

}  // namespace dicelab
