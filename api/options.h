// Several commands share these options and the functions that read them.
#pragma once

#include "api/arguments.h"
#include "base/parallel.h"

namespace dicelab::api {

inline const Option kRule =
    repeatable("rule", "NAME=VALUE", "a variant of the rules; repeatable. See 'dicelab list GAME'");
inline const Option kQuiet{"quiet", "", "no progress bar and no summary"};
inline const Option kNetwork{"network", "FILE", "judge by this network, from 'dicelab train'"};
inline const Option kManifest = file_option("manifest", "write a JSON record of what made the result");
inline const auto kTurn =
    whole_option({"turn", "N", "with --from: the turn of the game that is about to be played, from 1"}, 1, kMostTurns);
inline const auto kConfidence =
    real_option({"confidence", "C", "the level of every interval", "0.95"}, kLeastConfidence, 1, "0.95");
inline const auto kMetric = named_option<Metric>({"metric", "NAME", "win-rate or points", "win-rate"}, kMetricNames);
inline const auto kThreads =
    whole_option({"threads", "T", "default: the cores that this process may use"}, 1, kMostThreads);
inline const auto kMostPositionsOption = count_option(
    {"most-positions", "N", "solve a game with a sheet or a board up to this size (default 10M)"}, 2'000'000'000);
inline const auto kBotTimeout = real_option(
    {"bot-timeout", "SECONDS", "how long a bot may take over one answer", fmt::format("{}", BotSettings().timeout)}, 0,
    1e7);

/// Reading `random` draws another seed each time.
extern const Typed<std::uint64_t> kSeed;

/// Returns `--rule`, `--from` and `--turn`.
Options position_options();

/// Returns the position options, `--players` and `--first`.
Options lineup_options();

/// Returns `--seed`, `--unpaired` and `--match-to`.
Options dice_options();

/// Returns `--match-to` and `--match-score`, for a command that looks at single games.
Options match_options();
MatchScore read_match(const Arguments& arguments);

/// Returns `--games`, `--matches`, `--precision` and `--confidence`.
Options size_options();

/// Returns `--threads` and `--isa`.
Options machine_options();

/// Returns `--output` and `--quiet`.
Options output_options();

/// Returns the machine and output options. A request may hold them whatever its command, so that a caller need not know
/// which has which.
const Options& options_of_every_call();

RuleValues read_rules(const Arguments& arguments);
std::optional<int> read_turn(const Arguments& arguments);

/// Reads the lineup, and repeats its last strategy to fill `--players` seats.
Lineup read_lineup(const Arguments& arguments);
/// Returns whether the text is a range or a list, such as `2..5` or `2,4`.
bool is_list_of_values(const std::string& text);
int read_players(const Arguments& arguments);

/// Returns the players of a command that seats no strategies: those of `--players` or `--from`, or else `otherwise`.
int read_players_of_position(const Arguments& arguments, int otherwise);

/// Returns the variant of such a command.
std::shared_ptr<const Variant> read_variant(const Arguments& arguments, int players);

/// Returns the best evaluator of a variant, unless `--network` names another.
std::unique_ptr<const Evaluator> read_evaluator(const Arguments& arguments, const Variant& variant,
                                                Goal goal = Goal::match, Patience patience = Patience::much);
/// Returns the strategy that sits in `play` and `review` if nobody is named.
std::string usual_opponent(const Arguments& arguments, Patience patience);

First read_first(const Arguments& arguments);
Schedule read_schedule(const Arguments& arguments);

/// Reads all of a plan but its matchups.
Plan read_plan(const Arguments& arguments, const std::optional<SequentialTest>& test = {});

bool has_random_seed(const Arguments& arguments);

}  // namespace dicelab::api
