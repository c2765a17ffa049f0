// The studies of an experiment file as the commands that they stand for.
#pragma once

#include "analysis/experiment_file.h"
#include "cli/command.h"

namespace dicelab::cli {

/// By the kind of study.
const std::map<std::string, Command>& study_commands();

/// A study's keys are its command's options, with `game`, `strategies` and those of a plot.
const ExperimentSchema& experiment_schema();

/// The keys that name a file which the study writes.
bool is_output_key(const std::string& key);

/// `process` are the arguments of `experiment` itself, and `folder` is that of the file.
Arguments study_arguments(const ExperimentEntry& entry, const Arguments& process, const std::filesystem::path& folder);

/// The line of the setting that an error's message is about, or else that of the study.
std::size_t line_of(std::string_view message, const ExperimentEntry& entry);

}  // namespace dicelab::cli
