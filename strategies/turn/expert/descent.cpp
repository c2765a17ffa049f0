#include "strategies/turn/expert/descent.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "sim/dice.h"

namespace dicelab::turn {
namespace {

/// A long scale has smaller steps, so that its far end moves about as fast as that of a short one.
float size_of_steps(const Scale& scale) {
    return 1 / std::sqrt(static_cast<float>(
                   std::max(scale.end_row() - 1 - scale.row_of_zero(), scale.row_of_zero() - scale.first_row())));
}

}  // namespace

Descent::Descent(Knowledge& knowledge, std::uint64_t seed, Isa isa)
    : knowledge_(knowledge), gradient_(knowledge.rows(), knowledge.network.width, knowledge.players, isa), isa_(isa) {
    const ValueNetwork& network = knowledge.network;
    of_rows = {gradient_.rows, gradient_.rows, gradient_.rows};
    of_heads = {gradient_.heads, gradient_.heads, gradient_.heads};
    // Lone values nearly tell the best choice by themselves, and a network that begins noisy would hide that.
    const double reach = knowledge.lone_solution ? 0.1 : 0.3;
    Stream words({.seed = seed}, Purpose::search);
    std::uint64_t used = 0;
    const auto within = [&](double most) {
        return static_cast<float>(most) * (static_cast<float>(words.word(used++)) * 0x1p-31F - 1);
    };
    for (std::size_t i = 0; i < network.rows.size(); ++i) {
        if (static_cast<int>(i % network.width) >= network.linear_sums())
            of_rows.parameters[i] = within(std::cmp_less(i, network.width) ? 1 : reach);
    }
    for (std::size_t i = 0; i < network.heads.size(); ++i) {
        const auto sum = static_cast<int>(i % network.width);
        of_heads.parameters[i] = sum >= network.linear_sums()             ? within(reach / 3)
                                 : std::cmp_equal(sum, i / network.width) ? 1
                                                                          : 0;
    }
    write_network();
}

void Descent::write_network() {
    ValueNetwork& network = knowledge_.network;
    const std::size_t width = network.width;
    network.heads = of_heads.parameters;
    std::copy_n(of_rows.parameters.begin(), width, network.rows.begin());
    for (const Scale& scale : knowledge_.scales) {
        const float size = size_of_steps(scale);
        const auto add_step = [&](std::size_t row, std::size_t before) {
            float* own = &network.rows[row * width];
            const float* inner = &network.rows[before * width];
            const float* step = &of_rows.parameters[row * width];
            for (std::size_t i = 0; i < width; ++i) own[i] = inner[i] + size * step[i];
        };
        for (std::size_t row = scale.row_of_zero() + 1; row < scale.end_row(); ++row) add_step(row, row - 1);
        for (std::size_t row = scale.row_of_zero(); row-- > scale.first_row();) add_step(row, row + 1);
    }
}

void Descent::step(float rate) {
    constexpr float kRateOfHeads = 0.4F;
    const std::size_t width = gradient_.width;
    const auto hand_in = [&](std::size_t row, std::size_t before) {
        const float* own = &gradient_.rows[row * width];
        float* inner = &gradient_.rows[before * width];
        for (std::size_t i = 0; i < width; ++i) inner[i] += own[i];
    };
    for (const Scale& scale : knowledge_.scales) {
        for (std::size_t row = scale.end_row() - 1; row > scale.row_of_zero(); --row) hand_in(row, row - 1);
        for (std::size_t row = scale.first_row(); row < scale.row_of_zero(); ++row) hand_in(row, row + 1);
    }
    decayed *= decayed > 1e-9 ? AdamStep::kSquareDecay : 1;
    const auto unbiasing = static_cast<float>(1 / (1 - decayed));
    AdamStep{rate, unbiasing, isa_}.take(of_rows.parameters, gradient_.rows, of_rows.mean, of_rows.mean_square);
    AdamStep{rate * kRateOfHeads, unbiasing, isa_}.take(of_heads.parameters, gradient_.heads, of_heads.mean,
                                                        of_heads.mean_square);
    write_network();
}

}  // namespace dicelab::turn
