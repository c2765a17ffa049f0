#include "analysis/tuning/cma_es.h"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <numeric>
#include <random>

namespace dicelab {

using Eigen::MatrixXd;
using Eigen::VectorXd;

struct CmaEs::State {
    std::mt19937_64 random;
    VectorXd mean;
    double sigma = 0;
    VectorXd weights;  // of the better half, the best first
    MatrixXd covariance;
    MatrixXd root;  // its symmetric square root
    double longest_axis = 1;
    VectorXd sigma_path;
    VectorXd covariance_path;
    MatrixXd normals;  // a column for each point of the latest sample
};

CmaEs::CmaEs(const Point& start, double step_size, int population, std::uint64_t seed)
    : state_(std::make_unique<State>()) {
    const auto size = static_cast<Eigen::Index>(start.size());
    State& s = *state_;
    s.random.seed(seed);
    s.mean = VectorXd::Map(start.data(), size);
    s.sigma = step_size;
    s.weights.resize(population / 2);
    for (int rank = 0; rank < population / 2; ++rank) s.weights[rank] = std::log((population + 1) / 2.0 / (rank + 1));
    s.weights /= s.weights.sum();
    s.covariance = s.root = MatrixXd::Identity(size, size);
    s.sigma_path = s.covariance_path = VectorXd::Zero(size);
    s.normals.resize(size, population);
}

CmaEs::~CmaEs() = default;

std::vector<CmaEs::Point> CmaEs::sample() {
    State& s = *state_;
    std::normal_distribution<double> normal;
    for (double& value : s.normals.reshaped()) value = normal(s.random);
    std::vector<Point> points;
    for (const auto& column : s.normals.colwise()) {
        const VectorXd point = s.mean + s.sigma * s.root.lazyProduct(column);
        points.emplace_back(point.begin(), point.end());
    }
    return points;
}

void CmaEs::update(std::span<const double> scores) {
    State& s = *state_;
    const auto n = static_cast<double>(s.mean.size());
    const double parents = 1 / s.weights.squaredNorm();
    const double sigma_rate = (parents + 2) / (n + parents + 5);
    const double damping = 1 + sigma_rate + 2 * std::max(0.0, std::sqrt((parents - 1) / (n + 1)) - 1);
    const double path_rate = (4 + parents / n) / (n + 4 + 2 * parents / n);
    const double rank_one_rate = 2 / ((n + 1.3) * (n + 1.3) + parents);
    const double rank_mu_rate =
        std::min(1 - rank_one_rate, 2 * (parents - 2 + 1 / parents) / ((n + 2) * (n + 2) + parents));
    const double expected_length = std::sqrt(n) * (1 - 1 / (4 * n) + 1 / (21 * n * n));

    std::vector<Eigen::Index> order(scores.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](auto a, auto b) { return scores[a] > scores[b]; });
    VectorXd normal_step = VectorXd::Zero(s.mean.size());
    s.covariance *= 1 - rank_one_rate - rank_mu_rate;
    for (Eigen::Index rank = 0; rank < s.weights.size(); ++rank) {
        const VectorXd step = s.root.lazyProduct(s.normals.col(order[rank]));
        normal_step += s.weights[rank] * s.normals.col(order[rank]);
        s.covariance += rank_mu_rate * s.weights[rank] * step.lazyProduct(step.transpose());
    }
    const VectorXd step = s.root.lazyProduct(normal_step);
    s.mean += s.sigma * step;
    s.sigma_path = (1 - sigma_rate) * s.sigma_path + std::sqrt(sigma_rate * (2 - sigma_rate) * parents) * normal_step;
    s.covariance_path *= 1 - path_rate;
    // While the step size is catching up, the long path says nothing about shape.
    if (s.sigma_path.norm() < (1.4 + 2 / (n + 1)) * expected_length)
        s.covariance_path += std::sqrt(path_rate * (2 - path_rate) * parents) * step;
    s.covariance += rank_one_rate * s.covariance_path.lazyProduct(s.covariance_path.transpose());
    s.sigma *= std::exp(sigma_rate / damping * (s.sigma_path.norm() / expected_length - 1));

    const Eigen::SelfAdjointEigenSolver<MatrixXd> axes(s.covariance);
    const VectorXd lengths = axes.eigenvalues().cwiseMax(0).cwiseSqrt();
    s.root = MatrixXd(axes.eigenvectors() * lengths.asDiagonal()).lazyProduct(axes.eigenvectors().transpose());
    s.longest_axis = lengths.maxCoeff();
}

CmaEs::Point CmaEs::mean() const { return {state_->mean.begin(), state_->mean.end()}; }

double CmaEs::step_size() const { return state_->sigma * state_->longest_axis; }

}  // namespace dicelab
