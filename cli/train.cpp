#include <filesystem>

#include "analysis/gioul/training/training_file.h"
#include "analysis/records/file_lock.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/outputs.h"
#include "cli/progress_bar.h"
#include "sim/text.h"
#include "strategies/gioul/expert/expert.h"
#include "strategies/gioul/expert/network_file.h"
#include "strategies/gioul/game.h"

namespace dicelab::cli {
namespace {

using namespace gioul;
namespace fs = std::filesystem;

constexpr std::uint64_t kMostTrainingGames = 1'000'000'000'000;
constexpr double kSecondsBetweenCheckpoints = 30;

/// Where a run's state is kept, and the settings that it belongs to.
struct Checkpoint {
    std::string path;
    std::string settings;
};

const GameInfo& read_trainable_game(const Arguments& arguments) {
    const Game& game = read_game(arguments);
    if (!is_form_of_gioul(game)) {
        throw InputError("train takes gioul or gul-bara, not {}, where 'optimal' already plays best", game.info().name);
    }
    if (arguments.operands.size() > 1) {
        throw InputError("train takes only a game, not {}: the network learns by playing itself",
                         quote(arguments.operands[1]));
    }
    return game.info();
}

TrainingSettings read_settings(const Arguments& arguments, const RuleValues& values) {
    TrainingSettings settings{make_rules(values),
                              parse_count("--games", arguments.text("games").value_or("1M"), kMostTrainingGames),
                              read_seed(arguments)};
    if (const auto rate = arguments.text("learning-rate")) {
        settings.learning_rate = parse_real("--learning-rate", *rate, 0, 0.1);
    }
    if (const auto beam = arguments.text("beam")) settings.beam = parse_whole("--beam", *beam, 1, kWidestBeam);
    return settings;
}

std::shared_ptr<const Network> read_start(const Arguments& arguments, const Rules& rules) {
    const auto start = arguments.text("start");
    if (!start) return nullptr;
    return canonical_name(*start) == "expert" ? built_in_network(rules.direction) : load_network(*start);
}

/// Checks, before any work is done, that each file can be written and is a file of its own.
void check_paths(const std::string& network, const std::string& checkpoint, const std::optional<std::string>& curve,
                 const std::optional<std::string>& start) {
    FileClaims claims;
    for (const auto& [option, path] : {std::pair("--save", network), std::pair("--checkpoint", checkpoint)}) {
        std::error_code ignored;
        if (path == kStandardOutput || fs::is_other(fs::status(path, ignored))) {
            throw InputError("{} {} is no ordinary file; give a name such as mine.net", option, quote(path));
        }
        OutputFile::check(path);
        claims.write(path, option);
    }
    claims.write(OutputFile::identity(checkpoint).string() + ".lock", "the checkpoint's lock");
    // Only --save may replace the network from which training starts.
    if (start && canonical_name(*start) != "expert" && OutputFile::identity(*start) != OutputFile::identity(network))
        claims.read(*start);
    if (!curve) return;
    OutputFile::check(*curve);
    claims.write(*curve, "--curve");
}

std::string standing(const Training& training) {
    std::string games = rounded_count(static_cast<double>(training.games())) + " games";
    if (training.curve().empty()) return games;
    return fmt::format("{}, {:.0f}% against {}", games, 100 * training.curve().back().wins.mean, kYardstick);
}

void learn(Training& training, std::uint64_t games, const Checkpoint& checkpoint, bool quiet) {
    try {
        ProgressBar bar(quiet);
        for (Stopwatch unsaved; !training.finished();) {
            training.advance();
            if (bar.due())
                bar.show(static_cast<double>(training.games()) / static_cast<double>(games), standing(training));
            if (unsaved.seconds() < kSecondsBetweenCheckpoints) continue;
            save_training(checkpoint.path, checkpoint.settings, training.state());
            unsaved = {};
        }
    } catch (const Interrupted&) {
        save_training(checkpoint.path, checkpoint.settings, training.state());
        tell(fmt::format("Training stopped after {} games and is kept in {}. The same command goes on from there.\n",
                         with_commas(training.games()), quote(checkpoint.path)));
        throw;
    }
}

int train(const Arguments& arguments) {
    const GameInfo& game = read_trainable_game(arguments);
    const RuleValues values(game.rules, arguments.list("rule"));
    const TrainingSettings settings = read_settings(arguments, values);
    const auto start = read_start(arguments, settings.rules);
    const auto path = arguments.text("save");
    if (!path) throw InputError("train needs --save FILE for the network, such as --save mine.net");
    const Checkpoint checkpoint{arguments.text("checkpoint").value_or(*path + ".checkpoint"),
                                describe_training(settings, values.text(), start.get())};
    const auto curve_path = arguments.text("curve");
    check_paths(*path, checkpoint.path, curve_path, arguments.text("start"));
    const FileLock lock(checkpoint.path);
    tell_warning(lock.warning());

    const bool quiet = arguments.has("quiet");
    const bool resumes = fs::exists(checkpoint.path);
    Training training(
        settings, resumes ? load_training(checkpoint.path, checkpoint.settings) : begin_training(settings, start.get()),
        read_isa(arguments));
    const std::uint64_t games_before = training.games();
    if (resumes && !quiet) {
        tell(fmt::format("Going on after {} games, from {}.\n", with_commas(games_before), quote(checkpoint.path)));
    }
    const Stopwatch stopwatch;
    learn(training, settings.games, checkpoint, quiet);

    OutputFile network(*path);
    network.write(to_bytes(*training.network(values.text())));
    network.commit();
    if (curve_path) {
        OutputFile curve(*curve_path);
        write_curve(training.curve(), game.name, values.text(), settings.seed, curve);
        curve.commit();
    }
    fs::remove(checkpoint.path);
    if (quiet) return kDone;
    const double seconds = stopwatch.seconds();
    tell(
        fmt::format("Trained on {} games, seed {}; {} games a second for {}.\n"
                    "The network wins {} against {}. Play it as network:{}\n",
                    with_commas(settings.games), settings.seed,
                    rounded_count(static_cast<double>(settings.games - games_before) / seconds), duration(seconds),
                    percent_range(training.curve().back().win_rate()), kYardstick, printable(*path)));
    return kDone;
}

}  // namespace

Command train_command() {
    return {"train",
            "GAME --save FILE",
            "Teach a network to play Gioul, by playing itself.\n"
            "An interrupted run is kept in FILE.checkpoint, and the same command goes on from there.",
            combine({{{"save", "FILE", "write the network here; play it as network:FILE"},
                      {"games", "N", "games to learn from (default 1M)"},
                      {"rule", "NAME=VALUE", "a variant of the rules; repeatable. See 'dicelab list GAME'", true},
                      {"start", "FILE", "begin with this network's weights, or with those of 'expert'"},
                      {"learning-rate", "R",
                       fmt::format("at the start; it falls to 0 (default {})", TrainingSettings{}.learning_rate)},
                      {"beam", "N",
                       fmt::format("ways to play a ladder that are kept after each step (default {})",
                                   TrainingSettings{}.beam)},
                      {"checkpoint", "FILE", "keep an unfinished run here (default: beside the network)"},
                      {"curve", "FILE", "write the learning curve here as CSV"},
                      {"seed", "S", "a number below 2^64, or random (default 1)"},
                      {"quiet", "", "no progress bar and no summary"}},
                     machine_options()}),
            {"train gioul --games 1M --save mine.net --curve curve.csv",
             "train gioul --rule pass=none --start expert --games 200k --save no-passing.net"},
            train};
}

}  // namespace dicelab::cli
