// This file plays a range of sets on one thread.
#pragma once

#include <cstdint>
#include <functional>

#include "sim/matchup.h"
#include "sim/schedule.h"
#include "sim/tally.h"

namespace dicelab {

/// Stands for the sets from `begin` up to, but not including, `end`, counted from 0.
struct SetRange {
    std::uint64_t begin = 0;
    std::uint64_t end = 0;

    std::uint64_t size() const { return end - begin; }
    friend bool operator==(const SetRange&, const SetRange&) = default;
};

struct GameRecord {
    std::uint64_t index = 0;  ///< This numbers the game, or its match, from 0.
    std::uint32_t game = 0;   ///< This numbers the game within its match, from 0.
    int starter = 0;
    Outcome outcome;
};

/// An observer is told of every game, in no particular order.
using GameObserver = std::function<void(const GameRecord&)>;

Tally tally_sets(const Matchup& matchup, const Schedule& schedule, SetRange sets, Isa isa,
                 const GameObserver& observer = {});

}  // namespace dicelab
