// The checkpoint of a training run. It holds every bit of the state, so a resumed run ends in the same network.
#pragma once

#include <string>
#include <string_view>

#include "analysis/training/training.h"

namespace dicelab::gioul {

/// What a checkpoint must share with the run that resumes it. `rules` is their text, and `start` may be null.
std::string describe_course(const Course& course, std::string_view rules, const Network* start);

void save_training(const std::string& path, std::string_view course, const TrainingState& state);

/// An InputError if the file is damaged or is of another course.
TrainingState load_training(const std::string& path, std::string_view course);

}  // namespace dicelab::gioul
