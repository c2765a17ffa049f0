// The studies of an experiment file are turned into the requests that they stand for.
#pragma once

#include "analysis/experiment_file.h"
#include "api/arguments.h"
#include "api/page/plotter.h"

namespace dicelab::api {

/// A study's keys are its command's options, with `game`, `strategies` and those of a plot.
const ExperimentSchema& experiment_schema();

/// Returns the arguments of a study. `folder` is the folder of the experiment file.
Arguments study_arguments(const ExperimentEntry& entry, Call& call, const std::filesystem::path& folder);

/// Checks the study's plot, claims its picture and returns it. Returns nothing if the study asks for no plot.
std::optional<Plot> study_plot(const ExperimentEntry& entry, const Arguments& arguments);

/// Returns the line of the setting that an error is about, or else that of the study.
std::size_t line_of(const InputError& error, const ExperimentEntry& entry);

}  // namespace dicelab::api
