#include "analysis/gioul/training/parameters.h"

#include "sim/dice.h"

namespace dicelab::gioul {
namespace {

constexpr float kOne = 1 << kWeightBits;

/// Calls `visit(parameter, weight)` for each entry of a matrix.
template <class Matrix, class AnyWeights, class Visit>
void pair_up(int index, Matrix& matrix, AnyWeights& weights, Visit visit) {
    if (index < kSlices) {
        for (int row = 0; row < kInputRows; ++row) {
            auto* parameters = &matrix(0, row);
            auto* slice = &weights.rows[row][static_cast<std::size_t>(index) * kSliceWidth];
            for (int i = 0; i < kSliceWidth; ++i) visit(parameters[i], slice[i]);
        }
    } else if (index == Parameters::kHidden) {
        for (int unit = 0; unit < kHiddenUnits; ++unit) {
            for (int i = 0; i < kHiddenInputs; ++i)
                visit(matrix(unit, i), weights.hidden[NetworkWeights::hidden_index(unit, i)]);
            visit(matrix(unit, kHiddenInputs), weights.hidden_bias[unit]);
        }
    } else {
        for (int k = 0; k < kOutputs; ++k) {
            for (int unit = 0; unit < kHiddenUnits; ++unit) visit(matrix(k, unit), weights.output[k][unit]);
            visit(matrix(k, kHiddenUnits), weights.output_bias[k]);
        }
    }
}

}  // namespace

Parameters Parameters::zero() {
    Parameters parameters;
    for (int slice = 0; slice < kSlices; ++slice) parameters.matrices[slice].setZero(kSliceWidth, kInputRows);
    parameters.matrices[kHidden].setZero(kHiddenUnits, kHiddenInputs + 1);
    parameters.matrices[kOutput].setZero(kOutputs, kHiddenUnits + 1);
    return parameters;
}

Parameters Parameters::random(std::uint64_t seed) {
    Stream stream({.seed = seed}, Purpose::refinement);
    std::uint64_t next = 0;
    const auto fill = [&](auto&& block, float reach) {
        for (float& value : block.reshaped()) value = reach * (static_cast<float>(stream.word(next++)) * 0x1p-31F - 1);
    };
    Parameters parameters = zero();
    for (int slice = 0; slice < kSlices; ++slice) {
        // The sums begin in the middle of their range. Rows that a variant never uses stay without effect.
        fill(parameters.matrices[slice].leftCols(kBiasRow), 0.06F);
        parameters.matrices[slice].col(kBiasRow).setConstant(0.4F);
    }
    fill(parameters.matrices[kHidden], 0.15F);
    parameters.matrices[kHidden].rightCols(1).setConstant(0.3F);
    fill(parameters.matrices[kOutput], 0.2F);
    return parameters;
}

Parameters Parameters::from(const NetworkWeights& weights) {
    Parameters parameters = zero();
    for (int index = 0; index < kMatrices; ++index) {
        pair_up(index, parameters.matrices[index], weights,
                [](float& parameter, std::int16_t weight) { parameter = static_cast<float>(weight) / kOne; });
    }
    return parameters;
}

void Parameters::round_into(NetworkWeights& weights, int matrix) const {
    pair_up(matrix, matrices[matrix], weights, [](float parameter, std::int16_t& weight) {
        // The value is made positive, so that cutting off the fraction rounds to the nearest, in vector instructions.
        weight = static_cast<std::int16_t>(static_cast<int>(parameter * kOne + (kLargestNetworkWeight + 0.5F)) -
                                           kLargestNetworkWeight);
    });
}

}  // namespace dicelab::gioul
