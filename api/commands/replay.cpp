#include "analysis/transcript.h"
#include "api/commands/commands.h"
#include "api/options.h"
#include "api/outputs.h"
#include "base/text.h"
#include "strategies/registry.h"

namespace dicelab::api {
namespace {

enum class Format : std::uint8_t { text, csv };

// A run is rounded up to whole sets, so its last index may lie a little past the most games.
const auto kIndex =
    count_option({"index", "I", "which game of the run, or which match, from 1", "1"}, kMostGames + kMostPlayers);
const auto kFormat = named_option<Format>({"format", "FORMAT", "text or csv", "text"}, {"text", "csv"});

Transcript play_again(const Matchup& matchup, const Schedule& schedule, const Arguments& arguments) {
    if (!arguments.has("dice")) return replay_entry(matchup, schedule, arguments[kIndex] - 1);
    arguments.exclude("dice", "index", "given dice are no game of a run");
    arguments.exclude("dice", "match-to", "given dice play one game");
    if (schedule.first == First::rolled)
        throw InputError("--first rolled cannot be used with --dice, where the first listed strategy starts")
            .about("first");
    return arguments.read("dice", [&](auto& dice) { return replay_dice(matchup, schedule.seed, dice); });
}

class Replaying {
  public:
    explicit Replaying(const Arguments& arguments)
        : arguments_(arguments),
          is_csv_(arguments[kFormat] == Format::csv),
          schedule_(read_schedule(arguments)),
          outputs_(arguments),
          prepared_(prepare(read_lineup(arguments), arguments.resources())) {
        check_schedule(schedule_, prepared_.facts);
    }

    void run() {
        const Transcript transcript = play_again(*prepared_.matchup, schedule_, arguments_);
        if (const std::size_t unused = transcript.games.back().unused_rolls; unused > 0)
            arguments_.resources().warnings.add(
                fmt::format("the game ended with {} of the given rolls unused", unused));
        if (has_random_seed(arguments_)) arguments_.call().tell(fmt::format("The seed is {}.\n", schedule_.seed));
        arguments_.pass_on_warnings();
        is_csv_ ? write_transcript_csv(transcript, prepared_.facts, outputs_.rows("output"))
                : outputs_.write_text(transcript_text(transcript, prepared_.facts));
        outputs_.commit();
    }

  private:
    Arguments arguments_;
    bool is_csv_;
    Schedule schedule_;
    Outputs outputs_;
    Prepared prepared_;
};

}  // namespace

Command replay_command() {
    return {
        "replay",
        Command::Operands::game_and_strategies,
        "GAME STRATEGY...",
        "Show one game of a run turn by turn, or play one with given dice.\n"
        "Give the strategies and options of the run, and the index of the game.",
        combine({{kIndex, {"dice", "ROLLS", "use these dice, the first listed strategy starting"}, kFormat},
                 lineup_options(),
                 dice_options(),
                 {kBotTimeout},
                 output_options()}),
        {"replay gioul spread rear --seed 7 --index 1234", "replay gioul spread rear --dice '3-3 5-2 6-1' --format csv",
         "replay run-for-it threshold:20 threshold:10 --dice '1-2-3-5-5-6 1-3-4'"},
        prepare_as<Replaying>};
}

}  // namespace dicelab::api
