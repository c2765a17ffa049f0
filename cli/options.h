// The options that several commands share, and how each is read.
#pragma once

#include "analysis/plan.h"
#include "cli/command.h"

namespace dicelab::cli {

/// `--rule`, `--from` and `--turn`
Options position_options();

/// Those, `--players` and `--first`
Options lineup_options();

/// `--seed`, `--unpaired` and `--match-to`
Options dice_options();

/// `--games`, `--matches`, `--precision` and `--confidence`
Options size_options();

/// `--bot-timeout`
Options bot_options();

/// `--threads` and `--isa`
Options machine_options();

/// `--output` and `--quiet`
Options output_options();

/// The game that the first operand names.
const Game& read_game(const Arguments& arguments);

/// An InputError if the game is not the only operand.
void require_only_game(const Arguments& arguments);

std::optional<int> read_turn(const Arguments& arguments);

/// The game, then the strategies, with the last repeated to fill `--players` seats.
Lineup read_lineup(const Arguments& arguments);

Schedule read_schedule(const Arguments& arguments);

/// Everything but the matchups.
Plan read_plan(const Arguments& arguments, const std::optional<SequentialTest>& test = {});

Resources read_resources(const Arguments& arguments);
bool has_random_seed(const Arguments& arguments);
std::uint64_t read_seed(const Arguments& arguments);
double read_confidence(const Arguments& arguments);
Metric read_metric(const Arguments& arguments);
int read_threads(const Arguments& arguments);
Isa read_isa(const Arguments& arguments);
std::string read_output(const Arguments& arguments);

}  // namespace dicelab::cli
