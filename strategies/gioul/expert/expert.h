// This is the strategy that plays by a network: `expert` and `network:FILE`.
#pragma once

#include <memory>
#include <optional>

#include "sim/gioul/strategy.h"
#include "strategies/expert_settings.h"
#include "strategies/gioul/expert/chances.h"

namespace dicelab::gioul {

inline constexpr int kWidestBeam = 1000;

struct ExpertSettings {
    Goal goal = Goal::match;  ///< Outside a match this is wins.
    double level = kLevels;   ///< Levels count from 1. Below the top, some steps are made at random.
    int depth = 0;            ///< It looks so many rolls ahead: 0 or 1.
    /// So many endings of a ladder are kept after each step. The default goes by level and depth.
    std::optional<int> beam{};
    bool looks_twice = true;  ///< At the top level, it takes a second look at endings that are close.
    double effort = 1;        ///< Under rules that are new to it, `expert` learns so many times as long as usual.
};

/// `isa` changes the speed and never a step.
std::shared_ptr<const Strategy> make_expert(std::shared_ptr<const Network> network, const Rules& rules,
                                            const ExpertSettings& settings, Isa isa = Isa::best());

}  // namespace dicelab::gioul
