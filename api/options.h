// The options that several commands share, and how each is read.
#pragma once

#include "api/arguments.h"

namespace dicelab::api {

Option rule_option();
Option seed_option();
Option confidence_option();
Option metric_option();
Option quiet_option();
Option manifest_option();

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

/// The last two groups. A request may hold them whatever its command, so that a caller need not know which has which.
const Options& options_of_every_call();

RuleValues read_rules(const Arguments& arguments);
std::optional<int> read_turn(const Arguments& arguments);

/// With the last strategy repeated to fill `--players` seats.
Lineup read_lineup(const Arguments& arguments);
int read_players(const Arguments& arguments);

First read_first(const Arguments& arguments);
Schedule read_schedule(const Arguments& arguments);

/// Everything but the matchups.
Plan read_plan(const Arguments& arguments, const std::optional<SequentialTest>& test = {});

bool has_random_seed(const Arguments& arguments);
std::uint64_t read_seed(const Arguments& arguments);
double read_confidence(const Arguments& arguments);

}  // namespace dicelab::api
