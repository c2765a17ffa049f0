// The value network works in integers, so that every CPU computes the same.
//
//     rows that are on -> 256 sums, clipped to [0, 1] -> 128 products of two sums, and the summary
//                      -> 32 rectified units -> the log-odds of a win, a 2-point win and a 2-point loss
//
// A block is a product, of my checker here and theirs there, which is why the first layer multiplies.
#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "strategies/gioul/expert/inputs.h"

namespace dicelab::gioul {

inline constexpr int kSums = 256;
inline constexpr int kProducts = kSums / 2;
inline constexpr int kHiddenInputs = kProducts + kSummarySize;
inline constexpr int kHiddenUnits = 32;
inline constexpr int kOutputs = 3;

/// Fixed point: weights, biases, sums and hidden units have 10 binary places, the hidden layer's inputs have 9.
inline constexpr int kWeightBits = 10;
inline constexpr int kInputBits = 9;
inline constexpr int kLogOddsBits = 2 * kWeightBits;

/// With weights and hidden units within these bounds, no 32-bit sum overflows.
inline constexpr int kLargestNetworkWeight = 7 << kWeightBits;
inline constexpr int kLargestHiddenUnit = (8 << kWeightBits) - 1;

/// These factors bring each byte of a summary to about the range of a product.
inline constexpr std::array<std::int16_t, kSummarySize> kSummaryScales{48, 48, 48, 48, 48, 48, 24, 5,
                                                                       48, 48, 48, 48, 48, 48, 24, 5};

/// Holds the first layer. Sums wrap round at 16 bits, so switching a row off always undoes switching it on.
struct alignas(64) Sums : std::array<std::int16_t, kSums> {};

struct alignas(64) Head {
    /// These are ordered by pair of inputs, then by unit, then by input of the pair, as the multiply-add takes them.
    std::array<std::int16_t, std::size_t{kHiddenInputs} * kHiddenUnits> hidden;
    std::array<std::int16_t, kHiddenUnits> hidden_bias;
    std::array<std::array<std::int16_t, kHiddenUnits>, kOutputs> output;
    std::array<std::int16_t, kOutputs> output_bias;

    static constexpr int hidden_index(int unit, int input) { return (input / 2 * kHiddenUnits + unit) * 2 + input % 2; }
};

struct NetworkWeights {
    std::array<Sums, kInputRows> rows;
    std::array<Head, kHeads> heads;
};

struct Network {
    NetworkWeights weights{};
    std::string rules;  ///< It was trained for these, which are written as in the `rules` column.
    std::uint64_t games = 0;
    /// If this is set, the bear-off table corrects its values. A network from a file keeps its own. This is not stored.
    bool is_of_expert = false;
};

/// Holds the log-odds of a win, a 2-point win and a 2-point loss.
using LogOdds = std::array<std::int32_t, kOutputs>;

struct alignas(64) HiddenUnits : std::array<std::int32_t, kHiddenUnits> {};

}  // namespace dicelab::gioul
