#include "analysis/transcript.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/outputs.h"
#include "cli/terminal.h"
#include "sim/text.h"
#include "strategies/registry.h"

namespace dicelab::cli {
namespace {

Transcript play_again(const Matchup& matchup, const Schedule& schedule, const Arguments& arguments) {
    const auto dice = arguments.text("dice");
    if (!dice) {
        // A run is rounded up to whole sets, so its last index may lie a little past the most games.
        const std::uint64_t index =
            parse_count("--index", arguments.text("index").value_or("1"), kMostGames + kMostPlayers);
        return replay_entry(matchup, schedule, index - 1);
    }
    arguments.exclude("dice", "index", "given dice are no game of a run");
    arguments.exclude("dice", "match-to", "given dice play one game");
    if (schedule.first == First::rolled)
        throw InputError("--first rolled cannot be used with --dice, where the first listed strategy starts");
    return replay_dice(matchup, schedule.seed, *dice);
}

int replay(const Arguments& arguments) {
    const std::vector<std::string> formats{"text", "csv"};
    const bool csv = require_name("--format", arguments.text("format").value_or("text"), formats) == 1;
    const Schedule schedule = read_schedule(arguments);
    Resources resources = read_resources(arguments);
    const Prepared prepared = prepare(read_lineup(arguments), resources);
    check_schedule(schedule, prepared.facts);
    Outputs outputs(arguments, {});
    outputs.protect(resources);
    const Transcript transcript = play_again(*prepared.matchup, schedule, arguments);
    if (const std::size_t unused = transcript.games.back().unused_rolls; unused > 0) {
        resources.warn(fmt::format("the game ended with {} of the given rolls unused", unused));
    }
    if (has_random_seed(arguments) && !arguments.has("quiet")) {
        tell(fmt::format("The seed is {}.\n", schedule.seed));
    }
    tell_warnings(resources);
    (csv ? write_transcript_csv : write_transcript_text)(transcript, prepared.facts, outputs.open("output"));
    outputs.commit();
    return kDone;
}

}  // namespace

Command replay_command() {
    return {
        "replay",
        "GAME STRATEGY...",
        "Show one game of a run turn by turn, or play one with given dice.\n"
        "Give the strategies and options of the run, and the index of the game.",
        combine({{{"index", "I", "which game of the run, or which match, from 1 (default 1)"},
                  {"dice", "ROLLS", "use these dice, the first listed strategy starting"},
                  {"format", "FORMAT", "text (default) or csv"}},
                 lineup_options(),
                 dice_options(),
                 bot_options(),
                 output_options()}),
        {"replay gioul spread rear --seed 7 --index 1234", "replay gioul spread rear --dice '3-3 5-2 6-1' --format csv",
         "replay run-for-it threshold:20 threshold:10 --dice '1-2-3-5-5-6 1-3-4'"},
        replay};
}

}  // namespace dicelab::cli
