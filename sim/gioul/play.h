// This file follows one player's play of some numbers, step by step. Every rule on which steps are legal is here.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include "sim/gioul/board.h"
#include "sim/gioul/numbers.h"
#include "sim/gioul/rules.h"

namespace dicelab::gioul {

/// Holds a short list of steps on the stack.
class StepList {
  public:
    void push_back(Step step) { steps_[size_++] = step; }
    int size() const { return size_; }
    Step operator[](int i) const { return steps_[i]; }
    const Step* begin() const { return steps_.data(); }
    const Step* end() const { return steps_.data() + size_; }

  private:
    std::array<Step, std::size_t{2} * kMostCheckers> steps_{};
    std::uint8_t size_ = 0;
};

/// Holds the steps that may be made next. Only the first step of an ordinary roll has a choice of number.
struct LegalSteps {
    Points high_sources = 0;
    Points low_sources = 0;
    int high = 0;
    int low = 0;

    Points all_sources() const { return high_sources | low_sources; }
    int size() const { return std::popcount(high_sources) + std::popcount(low_sources); }

    /// Returns the step from this source, by the higher number if both can be played from it.
    Step from(int source) const { return {source, (high_sources & point(source)) != 0 ? high : low}; }

    bool contains(Step step) const {
        const Points allowed = step.number == high ? high_sources : step.number == low ? low_sources : 0;
        return step.from <= kPoints && (allowed & point(step.from)) != 0;
    }

    /// Lists the highest source first, then the higher number: the order in which `rear` prefers them.
    StepList list() const {
        StepList steps;
        for (Points left = all_sources(); left != 0; left ^= point(highest(left))) {
            const int source = highest(left);
            if ((high_sources & point(source)) != 0) steps.push_back({source, high});
            if ((low_sources & point(source)) != 0) steps.push_back({source, low});
        }
        return steps;
    }
};

/// A play is a value, so copy it to try a step. It refers to the rules and the opposing side, which must outlive it.
class Play {
  public:
    Play(const Rules& rules, const Side& mine, const Side& theirs, Numbers numbers, bool passed)
        : rules_(&rules),
          theirs_(&theirs),
          mine_(mine),
          open_(open_points(theirs, rules.direction)),
          numbers_(numbers),
          passed_(passed) {
        find_legal_steps();
    }

    /// Makes a copy that refers to `theirs`, which must equal the opposing side of `other`.
    Play(const Play& other, const Side& theirs) : Play(other) { theirs_ = &theirs; }

    const Rules& rules() const { return *rules_; }
    const Side& mine() const { return mine_; }
    const Side& theirs() const { return *theirs_; }
    Points open() const { return open_; }

    /// Returns what is left to play or, once the play is over, the unused numbers. A win leaves none.
    Numbers numbers() const { return numbers_; }

    /// Returns whether the opponent rolled these numbers.
    bool passed() const { return passed_; }
    const StepList& steps() const { return steps_; }
    const LegalSteps& legal() const { return legal_; }
    bool over() const { return legal_.all_sources() == 0; }

    void make(Step step) {
        assert(legal_.contains(step));
        mine_.move(step);
        steps_.push_back(step);
        numbers_ = mine_.finished() ? Numbers{} : numbers_.after_playing(step.number);
        find_legal_steps();
    }

    /// Returns what the opponent must play once this play is over. `climbs` says whether the ladder applies in this
    /// turn.
    Numbers handed_over(bool climbs) const {
        const bool passes =
            numbers_.from_double() ? rules_->passes_double(climbs, steps_.size() > 0) : rules_->passes_ordinary_roll();
        return passes && !passed_ ? numbers_ : Numbers{};
    }

    /// Returns the opponent's play of those numbers, which is over at once if there are none. It refers to this play,
    /// which must outlive it. `turn` counts from 0 at the beginning of play.
    Play reply(std::uint32_t turn) const {
        return {*rules_, *theirs_, mine_, handed_over(rules_->ladder_applies(turn)), true};
    }

  private:
    void find_legal_steps() {
        legal_ = {};
        if (numbers_.is_pair()) return find_first_steps_of_pair();
        const bool skips = passed_ && rules_->receiver_skips && numbers_.from_double();
        while (!numbers_.empty()) {
            legal_.high = numbers_[0];
            legal_.high_sources = sources(mine_.held(), open_, legal_.high);
            if (!over() || !skips) break;
            numbers_ = numbers_.next_rung();
        }
        if (rules_->plays_most && numbers_.from_double() && !skips) keep_longest_plays();
    }

    void find_first_steps_of_pair();
    void keep_longest_plays();

    const Rules* rules_;
    const Side* theirs_;
    Side mine_;
    Points open_;
    LegalSteps legal_;
    Numbers numbers_;
    bool passed_;
    // Under `plays_most`, the longest play leaves this many numbers. It is -1 until that is known.
    std::int8_t unplayable_ = -1;
    StepList steps_;
};

}  // namespace dicelab::gioul
