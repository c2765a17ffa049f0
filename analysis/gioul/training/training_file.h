// The checkpoint of a training run holds every bit of the state, so a resumed run ends in the same network.
#pragma once

#include <string>
#include <string_view>

#include "analysis/gioul/training/training.h"

namespace dicelab::gioul {

/// Describes what a checkpoint must share with the run that resumes it. `rules` is their text; `start` may be null.
std::string describe_training(const TrainingSettings& settings, std::string_view rules, const Network* start);

void save_training(const std::string& path, std::string_view settings, const TrainingState& state);

/// Throws an InputError if the file is damaged or is of another run.
TrainingState load_training(const std::string& path, std::string_view settings);

}  // namespace dicelab::gioul
