#include "strategies/gioul/expert/learning/parameters.h"

#include "sim/dice.h"

namespace dicelab::gioul {
namespace {

constexpr float kOne = 1 << kWeightBits;

/// These call `visit(parameter, weight)` for each entry of a part.
template <class Values, class AnyWeights, class Visit>
void pair_up_row(int row, Values& values, AnyWeights& weights, Visit visit) {
    auto* parameters = &values[Parameters::place_of_row(row)];
    for (int i = 0; i < kSums; ++i) visit(parameters[i], weights.rows[row][i]);
}

template <class Values, class AnyWeights, class Visit>
void pair_up_head(int index, Values& values, AnyWeights& weights, Visit visit) {
    auto& head = weights.heads[index];
    for (int unit = 0; unit < kHiddenUnits; ++unit) {
        auto* parameters = &values[Parameters::place_of_unit(index, unit)];
        for (int i = 0; i < kHiddenInputs; i += 2) {
            auto* pair = &head.hidden[Head::hidden_index(unit, i)];
            visit(parameters[i], pair[0]);
            visit(parameters[i + 1], pair[1]);
        }
        visit(parameters[kHiddenInputs], head.hidden_bias[unit]);
    }
    for (int k = 0; k < kOutputs; ++k) {
        auto* parameters = &values[Parameters::place_of_output(index, k)];
        for (int unit = 0; unit < kHiddenUnits; ++unit) visit(parameters[unit], head.output[k][unit]);
        visit(parameters[kHiddenUnits], head.output_bias[k]);
    }
}

constexpr auto kRound = [](float parameter, std::int16_t& weight) {
    // The value is made positive, so that cutting off the fraction rounds to the nearest, in vector instructions.
    weight = static_cast<std::int16_t>(static_cast<int>(parameter * kOne + (kLargestNetworkWeight + 0.5F)) -
                                       kLargestNetworkWeight);
};

}  // namespace

Parameters Parameters::random(std::uint64_t seed) {
    Stream stream({.seed = seed}, Purpose::refinement);
    std::uint64_t next = 0;
    Parameters parameters;
    const auto part = [&](std::size_t first, std::size_t size) { return std::span(&parameters.values[first], size); };
    const auto fill = [&](std::span<float> values, float reach) {
        for (float& value : values) value = reach * (static_cast<float>(stream.word(next++)) * 0x1p-31F - 1);
    };
    // The sums begin in the middle of their range. Rows that a variant never uses stay without effect.
    fill(part(0, place_of_row(kBiasRow)), 0.06F);
    std::fill_n(&parameters.values[place_of_row(kBiasRow)], kSums, 0.4F);
    for (int unit = 0; unit < kHiddenUnits; ++unit) {
        fill(part(place_of_unit(0, unit), kHiddenInputs), 0.15F);
        parameters.values[place_of_unit(0, unit) + kHiddenInputs] = 0.3F;
    }
    for (int k = 0; k < kOutputs; ++k) fill(part(place_of_output(0, k), kHiddenUnits + 1), 0.2F);
    for (int head = 1; head < kHeads; ++head)
        std::copy_n(&parameters.values[place_of_unit(0, 0)], kHeadSize, &parameters.values[place_of_unit(head, 0)]);
    return parameters;
}

Parameters Parameters::from(const NetworkWeights& weights) {
    Parameters parameters;
    const auto widen = [](float& parameter, std::int16_t weight) { parameter = static_cast<float>(weight) / kOne; };
    for (int row = 0; row < kInputRows; ++row) pair_up_row(row, parameters.values, weights, widen);
    for (int head = 0; head < kHeads; ++head) pair_up_head(head, parameters.values, weights, widen);
    return parameters;
}

void Parameters::round_row(int row, NetworkWeights& weights) const { pair_up_row(row, values, weights, kRound); }

void Parameters::round_head(int head, NetworkWeights& weights) const { pair_up_head(head, values, weights, kRound); }

void Parameters::round_all(NetworkWeights& weights) const {
    for (int row = 0; row < kInputRows; ++row) round_row(row, weights);
    for (int head = 0; head < kHeads; ++head) round_head(head, weights);
}

}  // namespace dicelab::gioul
