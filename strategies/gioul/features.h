// The features are what `maximize:` and `linear:` see of the board after a step.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "sim/gioul/play.h"
#include "strategies/help_entry.h"

namespace dicelab::gioul {

enum Feature : std::uint8_t {
    kPips,
    kSquaredPips,
    kRearmost,
    kCheckersAtStart,
    kCheckersHome,
    kCheckersOff,
    kPointsHeld,
    kHomePointsHeld,
    kSingles,
    kStacking,
    kBlockingPoints,
    kLongestBlock,
    kTrapped,
    kTrapStrength,
    kBlockedSteps,
    kBlockedSixes,
    kBlockedRear,
    kBlockedNumbers,
    kMobility,
    kSixes,
    kStuckNumbers,
    kPassing,
    kOpponentPips,
    kOpponentOff,
    kFeatures,
};

using FeatureValues = std::array<int, kFeatures>;

/// Returns the features in the order of `Feature`.
const std::vector<HelpEntry>& features();

/// Returns about how much a feature differs between the steps on offer, which tells a search how large its weight may
/// be.
double typical_change(Feature feature);

FeatureValues features_after(const Play& play, Step step);

/// Makes each step whose features get the highest `score`; ties go as for `rear`.
template <class Score>
void play_greedily(Play& play, Score score) {
    while (!play.over()) {
        const StepList steps = play.legal().list();
        Step best = steps[0];
        if (steps.size() > 1) {
            auto highest_score = score(features_after(play, best));
            for (int i = 1; i < steps.size(); ++i) {
                const auto next = score(features_after(play, steps[i]));
                if (next <= highest_score) continue;
                highest_score = next;
                best = steps[i];
            }
        }
        play.make(best);
    }
}

}  // namespace dicelab::gioul
