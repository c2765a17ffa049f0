// The expert learns from games against itself, by TD(λ) (Sutton, 1988). Each position is moved towards the best choice
// after it, also where another was tried. Where all rolls are weighed, their luck stays out of the targets.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/dice.h"
#include "strategies/turn/expert/knowledge.h"

namespace dicelab::turn {

/// Lessons are positions with the outputs that the network should have for them.
struct Lessons {
    struct Lesson {
        std::uint32_t begin;
        std::uint32_t end;
        Worths target;
    };
    /// This tells by how much a tactic was better than the next in one turn.
    struct Use {
        std::uint32_t tactic;
        float margin;
    };

    std::vector<Activity> active;
    std::vector<Lesson> all;
    std::uint64_t games = 0;
    double work = 0;
    double turns = 0;
    // These are for a repertoire. Each game gives the standing of one of its turns.
    std::vector<Use> uses;
    std::vector<Standing> samples;

    std::span<const Activity> rows_of(const Lesson& lesson) const {
        return std::span(active).first(lesson.end).subspan(lesson.begin);
    }
};

/// Plays so many games, from the set of `first` on. A share `exploring` of all choices is made at random.
Lessons play_for_lessons(const Knowledge& knowledge, GameKey first, std::uint64_t games, double exploring);

}  // namespace dicelab::turn
