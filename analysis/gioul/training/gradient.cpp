#include "analysis/gioul/training/gradient.h"

#include <bit>

namespace dicelab::gioul {
namespace {

constexpr float kSumUnit = 1.0F / (1 << kWeightBits);
constexpr float kInputUnit = 1.0F / (1 << kInputBits);

/// Passes a gradient only where the unit was not clipped.
void mask(float* gradient, const float* unit, Eigen::Index size, float most) {
    for (Eigen::Index i = 0; i < size; ++i) {
        const bool inside = static_cast<bool>(static_cast<int>(unit[i] > 0) & static_cast<int>(unit[i] < most));
        const float value = gradient[i];
        gradient[i] = inside ? value : 0;
    }
}

}  // namespace

void backpropagate(const Parameters& parameters, const Estimator& estimator, std::span<const Example> examples,
                   Gradient& gradient) {
    const auto count = static_cast<Eigen::Index>(examples.size());
    const Eigen::MatrixXf& hidden_weights = parameters.matrices[Parameters::kHidden];
    const Eigen::MatrixXf& output_weights = parameters.matrices[Parameters::kOutput];

    // Each layer's inputs end in a row of ones, for the bias.
    Eigen::MatrixXf clipped(kSums, count);
    Eigen::MatrixXf inputs(kHiddenInputs + 1, count);
    Eigen::ArrayXXf targets(kOutputs, count);
    for (Eigen::Index n = 0; n < count; ++n) {
        const Example& example = examples[n];
        const Sums sums = estimator.sum(example.rows);
        float* column = &clipped(0, n);
        for (int i = 0; i < kSums; ++i) {
            column[i] = kSumUnit * static_cast<float>(std::clamp<std::int16_t>(sums[i], 0, 1 << kWeightBits));
        }
        const auto bytes = std::bit_cast<std::array<std::uint8_t, kSummarySize>>(example.summary);
        for (int i = 0; i < kSummarySize; ++i) {
            inputs(kProducts + i, n) = kInputUnit * static_cast<float>(bytes[i] * kSummaryScales[i]);
        }
        const Eigen::Array3i target(example.target.win, example.target.double_win, example.target.double_loss);
        targets.col(n) = target.cast<float>() / Chances::kCertain;
    }
    inputs.topRows(kProducts) = clipped.topRows(kProducts).cwiseProduct(clipped.bottomRows(kProducts));
    inputs.bottomRows(1).setOnes();

    constexpr float kMostActive = kLargestHiddenUnit * kSumUnit;
    const Eigen::MatrixXf active = (hidden_weights * inputs).cwiseMax(0).cwiseMin(kMostActive);
    Eigen::MatrixXf hidden(kHiddenUnits + 1, count);
    hidden << active, Eigen::RowVectorXf::Ones(count);
    const Eigen::ArrayXXf log_odds = (output_weights * hidden).array().max(-20).min(20);

    Eigen::MatrixXf errors = (1 + (-log_odds).exp()).inverse() - targets;
    gradient.squared_error = errors.row(0).squaredNorm();
    errors.bottomRows(2) *= kDoubleResultWeight;
    gradient.output.noalias() = errors * hidden.transpose();

    Eigen::MatrixXf at_hidden = output_weights.leftCols(kHiddenUnits).transpose() * errors;
    mask(at_hidden.data(), active.data(), active.size(), kMostActive);
    gradient.hidden.noalias() = at_hidden * inputs.transpose();

    const Eigen::MatrixXf at_products = hidden_weights.leftCols(kProducts).transpose() * at_hidden;
    gradient.sums.resize(kSums, count);
    gradient.sums.topRows(kProducts) = at_products.cwiseProduct(clipped.bottomRows(kProducts));
    gradient.sums.bottomRows(kProducts) = at_products.cwiseProduct(clipped.topRows(kProducts));
    mask(gradient.sums.data(), clipped.data(), clipped.size(), 1);
}

}  // namespace dicelab::gioul
