#include "sim/run_for_it/chains.h"

#include <cmath>
#include <vector>

namespace dicelab::run_for_it {
namespace {

constexpr std::int64_t kColumnSize = std::int64_t{1} << 26;
constexpr double kDraws = 0x1p32;

/// Returns how many of the 2^32 draws give each chain. Rounding the running total keeps the sum exact.
std::array<std::int64_t, kChains> shares(Retry retry) {
    std::array<std::int64_t, kChains> result{};
    double total = 0;
    std::int64_t dealt = 0;
    for (Chain chain = 0; chain < kChains; ++chain) {
        total += exact_chance(chain, retry);
        result[chain] = std::llround(total * kDraws) - dealt;
        dealt += result[chain];
    }
    return result;
}

}  // namespace

double exact_chance(Chain chain, Retry retry) {
    double chance = 1;
    for (int run = 0; run < kDice;) {
        const auto& rolls = advances(retry)[run];
        if (chain >> run == 0) {
            double bust = 1;
            for (const auto& roll : rolls) bust -= roll.chance;
            return chance * bust;
        }
        const int skipped = __builtin_ctz(chain >> run);
        chance *= rolls[skipped].chance;
        run += skipped + 1;
    }
    return chance;
}

const ChainTable& ChainTable::of(Retry retry) {
    static const std::array tables{ChainTable(Retry::always), ChainTable(Retry::once), ChainTable(Retry::never)};
    return tables[static_cast<std::size_t>(retry)];
}

ChainTable::ChainTable(Retry retry) {
    auto left = shares(retry);
    std::vector<Chain> small;
    std::vector<Chain> large;
    for (Chain chain = 0; chain < kChains; ++chain) (left[chain] < kColumnSize ? small : large).push_back(chain);
    while (!small.empty()) {
        const Chain column = small.back();
        const Chain alias = large.back();
        small.pop_back();
        set_column(column, static_cast<std::uint32_t>(left[column]), alias);
        left[alias] -= kColumnSize - left[column];
        if (left[alias] >= kColumnSize) continue;
        large.pop_back();
        small.push_back(alias);
    }
    for (const Chain full : large) set_column(full, 0, full);
}

void ChainTable::set_column(Chain column, std::uint32_t threshold, Chain alias) {
    thresholds_[column] = threshold;
    low_bytes_[column] = static_cast<std::uint8_t>((threshold >> 16 & 3) << 6 | alias);
    high_bytes_[column] = static_cast<std::uint8_t>(threshold >> 18);
}

double ChainTable::chance(Chain chain) const {
    std::int64_t draws = thresholds_[chain];
    for (Chain column = 0; column < kChains; ++column) {
        if ((low_bytes_[column] & kColumnBits) == chain) draws += kColumnSize - thresholds_[column];
    }
    return static_cast<double>(draws) / kDraws;
}

}  // namespace dicelab::run_for_it
