// Training backpropagates the cross-entropy between the network's chances and the targets.
#pragma once

#include <span>

#include "analysis/gioul/training/parameters.h"
#include "analysis/gioul/training/self_play.h"

namespace dicelab::gioul {

/// Wins decide most plays, so the 2-point results get less of the network.
inline constexpr float kDoubleResultWeight = 0.4F;

/// A gradient covers the examples of one game.
struct Gradient {
    Eigen::MatrixXf sums;  ///< Each example has a column, which is added to each of its input rows.
    Eigen::MatrixXf hidden;
    Eigen::MatrixXf output;
    double squared_error = 0;  ///< This sums the squared errors of the chance to win.
};

/// Computes the gradient of the examples. The first layer is taken from `estimator`, which must hold `parameters`
/// rounded: it is faster, and the layers above learn to live with the rounding.
void backpropagate(const Parameters& parameters, const Estimator& estimator, std::span<const Example> examples,
                   Gradient& gradient);

}  // namespace dicelab::gioul
