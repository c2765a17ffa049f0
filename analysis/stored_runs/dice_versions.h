// Some releases have given a seed other games, and each such change has a number. A study's *dice version* is the
// number of the last change that bears on it, or else 1, so two studies of one plan have the same games if they have
// the same version. No old engine or player is kept.
#pragma once

#include "analysis/plan.h"

namespace dicelab {

/// Returns the highest version that this release knows.
int latest_dice_version();

/// Returns the version with which this release plays the study.
int dice_version_of(const Study& study);

struct GameChanges {
    std::string description;        ///< This is empty if the games are the same.
    std::vector<std::string> keys;  ///< These keys of a stored plan may differ because of the changes.
};

/// Returns what has changed in the study's games since they were played with that version.
GameChanges changes_since(int dice_version, const Study& study);

/// Says what changed in the games that have this version of the dice.
std::string describe_change(int dice_version);

}  // namespace dicelab
