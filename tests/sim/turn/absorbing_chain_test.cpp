#include "sim/turn/absorbing_chain.h"

#include <gtest/gtest.h>
#include <cmath>
#include <numeric>
#include <random>

namespace dicelab::turn {
namespace {

using States = std::vector<AbsorbingChain::State>;

States random_states(std::uint32_t size, int steps, double exit) {
    std::mt19937 bits(size);
    States states(size, {{}, exit});
    for (AbsorbingChain::State& state : states) {
        for (int step = 0; step < steps; ++step)
            state.steps.push_back({static_cast<std::uint32_t>(bits() % size), (1 - exit) / steps});
    }
    return states;
}

TEST(AbsorbingChain, KeepsItsDigitsInALoopThatIsHardlyEverLeft) {
    constexpr std::uint32_t kSixes = 25;
    States states;
    for (std::uint32_t run = 0; run < kSixes; ++run) {
        states.push_back({{{0, 5.0 / 6}}});
        run + 1 < kSixes ? states.back().steps.push_back({run + 1, 1.0 / 6}) : void(states.back().exit = 1.0 / 6);
    }
    const double rolls = (std::pow(6, kSixes + 1) - 6) / 5;
    EXPECT_NEAR(AbsorbingChain(states).values(std::vector<double>(kSixes, 1))[0] / rolls, 1, 1e-14);
}

TEST(AbsorbingChain, ValuesAndVisitsSolveTheirEquations) {
    constexpr std::uint32_t kSize = 60;
    const States states = random_states(kSize, 3, 0.01);
    std::vector<double> given(kSize);
    std::iota(given.begin(), given.end(), -10);
    const AbsorbingChain chain(states);
    const std::vector<double> values = chain.values(given);
    const std::vector<double> visits = chain.visits(given);
    std::vector<double> inflow = given;
    for (std::uint32_t state = 0; state < kSize; ++state) {
        double value = given[state];
        for (const AbsorbingChain::Step step : states[state].steps) {
            value += step.chance * values[step.to];
            inflow[step.to] += step.chance * visits[state];
        }
        EXPECT_NEAR(values[state], value, 1e-10);
    }
    for (std::uint32_t state = 0; state < kSize; ++state) EXPECT_NEAR(visits[state], inflow[state], 1e-10);
}

TEST(AbsorbingChain, FindsAStateThatIsNeverLeft) {
    EXPECT_EQ(AbsorbingChain({{{{1, 0.5}}, 0.5}, {{{2, 1}}}, {{{1, 1}}}}).trap(), 2);
    EXPECT_EQ(AbsorbingChain({{{{1, 0.5}}, 0.5}, {{{0, 1}}}}).trap(), std::nullopt);
}

TEST(AbsorbingChain, SweepsAChainThatIsTooTangledToEliminate) {
    constexpr std::uint32_t kSize = 4000;
    const AbsorbingChain chain(random_states(kSize, 8, 0.1));
    const std::vector<double> ones(kSize, 1);
    EXPECT_NEAR(chain.values(ones)[0], 10, 1e-12);
    const std::vector<double> visits = chain.visits(ones);
    EXPECT_NEAR(std::accumulate(visits.begin(), visits.end(), 0.0) / kSize, 10, 1e-10);
}

}  // namespace
}  // namespace dicelab::turn
