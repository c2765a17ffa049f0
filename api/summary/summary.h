// These functions put results into words.
#pragma once

#include <string>

#include "analysis/equilibrium.h"
#include "analysis/exact.h"
#include "analysis/plan.h"
#include "analysis/ratings.h"
#include "analysis/sweep.h"

namespace dicelab::api {

/// Describes a study with one matchup.
std::string describe_matchup(const Study& study);
/// Describes the result of `compare --against`.
std::string describe_rivals(const Study& study);
/// Describes a sweep. `is_paired` says that the ranking rests on differences on the same dice.
std::string describe_sweep(const Study& study, const SweepRanking& ranking, bool is_paired);
std::string describe_tournament(const Study& study, std::span<const Rating> ratings);
std::string describe_equilibrium(const Study& study, const Equilibrium& equilibrium);
std::string describe_exact(const ExactResult& result, const MatchupFacts& facts);

std::string describe_first_mover(const Study& study);

/// Returns `games` or `matches`, whichever the study plays.
std::string contests(const Study& study);

/// Returns the labels made safe for a terminal, with the place added to any that is there twice.
std::vector<std::string> display_names(const std::vector<std::string>& labels);

/// Returns `wins 50.20% (50.11 to 50.29)`, or for one who plays alone `takes … turns` or `scores … points`.
std::string describe_merit(const Estimates& estimates, int seat);

}  // namespace dicelab::api
