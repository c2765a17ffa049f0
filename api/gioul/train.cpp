#include <filesystem>

#include "analysis/gioul/training/training_file.h"
#include "api/gioul/family.h"
#include "api/options.h"
#include "api/outputs.h"
#include "api/summary/wording.h"
#include "base/file_lock.h"
#include "base/stopwatch.h"
#include "base/supervision.h"
#include "strategies/gioul/expert/expert.h"
#include "strategies/gioul/expert/network_file.h"

namespace dicelab::api {
namespace {

namespace fs = std::filesystem;

constexpr double kSecondsBetweenCheckpoints = 30;

const auto kTrainingGames = count_option({"games", "N", "games to learn from", "1M"}, 1'000'000'000'000);
const auto kLearningRate = real_option(
    {"learning-rate", "R", "at the start; it falls to 0", fmt::format("{}", gioul::TrainingSettings().learning_rate)},
    0, 0.1);
const auto kBeam = whole_option({"beam", "N", "ways to play a ladder that are kept after each step",
                                 std::to_string(gioul::TrainingSettings().beam)},
                                1, gioul::kWidestBeam);

gioul::TrainingSettings read_training_settings(const Arguments& arguments, const RuleValues& values) {
    return {reading("rule", [&] { return gioul::make_rules(values); }), arguments[kTrainingGames], arguments[kSeed],
            arguments[kLearningRate], arguments[kBeam]};
}

std::string standing(const gioul::Training& training) {
    std::string games = rounded_count(static_cast<double>(training.games())) + " games";
    if (training.curve().empty()) return games;
    return fmt::format("{}, {:.0f}% against {}", games, 100 * training.curve().back().wins.mean, gioul::kYardstick);
}

class Train {
  public:
    explicit Train(const Arguments& arguments)
        : arguments_(arguments),
          values_(read_rules(arguments)),
          settings_(read_training_settings(arguments, values_)),
          outputs_(curve_only(arguments)) {
        if (!arguments.has("save"))
            throw InputError("train needs --save FILE for the network, such as --save mine.net").about("save");
        const std::string network = arguments.path("save").value();
        checkpoint_ = arguments.path("checkpoint").value_or(network + ".checkpoint");
        claim_ordinary_file("save", network);
        claim_ordinary_file("checkpoint", checkpoint_);
        arguments.call().claims.write(FileLock::path_for(checkpoint_), "the checkpoint's lock");
        if (arguments.has("start")) start_ = reading("start", [&] { return read_start(network); });
        description_ = describe_training(settings_, values_.text(), start_.get());
    }

    void run() {
        Call& call = arguments_.call();
        const FileLock lock(checkpoint_);
        call.warn(lock.warning());
        const bool resumes = fs::exists(checkpoint_);
        gioul::Training training(
            settings_,
            resumes ? gioul::load_training(checkpoint_, description_) : begin_training(settings_, start_.get()),
            call.machine.isa);
        const std::uint64_t games_before = training.games();
        if (resumes)
            call.tell(
                fmt::format("Going on after {} games, from {}.\n", with_commas(games_before), quote(checkpoint_)));
        const Stopwatch stopwatch;
        learn(training);

        // The network is worth far more than its curve, so it does not wait for that.
        OutputFile network(arguments_.path("save").value());
        network.write(to_bytes(*training.network(values_.text())));
        network.commit();
        if (arguments_.has("curve"))
            write_curve(training.curve(), arguments_.game().info().name, values_.text(), settings_.seed,
                        outputs_.rows("curve"));
        outputs_.commit();
        fs::remove(checkpoint_);
        const double seconds = stopwatch.seconds();
        call.tell(
            fmt::format("Trained on {} games, seed {}; {} games a second for {}.\n"
                        "The network wins {} against {}. Play it as network:{}\n",
                        with_commas(settings_.games), settings_.seed,
                        rounded_count(static_cast<double>(settings_.games - games_before) / seconds), duration(seconds),
                        percent_range(training.curve().back().win_rate()), gioul::kYardstick,
                        printable(arguments_.text("save").value())));
    }

  private:
    /// There is no main table, so standard output stays free for the curve.
    static Arguments curve_only(Arguments arguments) {
        arguments.options.erase("output");
        return arguments;
    }

    void claim_ordinary_file(const std::string& option, const std::string& path) const {
        std::error_code ignored;
        if (path == kStandardOutput || fs::is_other(fs::status(path, ignored)))
            throw InputError("--{} {} is no ordinary file; give a name such as mine.net", option, quote(path))
                .about(option);
        claim_output(arguments_, option, path);
    }

    std::shared_ptr<const gioul::Network> read_start(const std::string& network) const {
        if (canonical_name(arguments_.text("start").value()) == "expert")
            return gioul::built_in_network(settings_.rules.direction);
        const std::string path = arguments_.path("start").value();
        // Only --save may replace the network from which training starts.
        if (OutputFile::identity(path) != OutputFile::identity(network)) arguments_.call().claims.read(path);
        return gioul::load_network(path);
    }

    void learn(gioul::Training& training) const {
        try {
            Phase phase("training", static_cast<double>(settings_.games));
            for (Stopwatch unsaved; !training.finished();) {
                training.advance();
                if (phase.due()) phase.report(static_cast<double>(training.games()), standing(training));
                if (unsaved.seconds() < kSecondsBetweenCheckpoints) continue;
                save_training(checkpoint_, description_, training.state());
                unsaved = {};
            }
        } catch (const Interrupted&) {
            save_training(checkpoint_, description_, training.state());
            arguments_.call().warn(
                fmt::format("Training stopped after {} games and is kept in {}. The same command goes on from there.",
                            with_commas(training.games()), quote(checkpoint_)));
            throw;
        }
    }

    Arguments arguments_;
    RuleValues values_;
    gioul::TrainingSettings settings_;
    Outputs outputs_;
    std::shared_ptr<const gioul::Network> start_;
    std::string checkpoint_;
    std::string description_;  // This describes the run that the checkpoint belongs to.
};

}  // namespace

Additions gioul_training() {
    return {{{"save", "FILE", "write the network here; play it as network:FILE"},
             kTrainingGames,
             {"start", "FILE", "begin with this network's weights, or with those of 'expert'"},
             kLearningRate,
             kBeam,
             {"checkpoint", "FILE", "keep an unfinished run here (default: beside the network)"},
             table_option("curve", "write the learning curve here as CSV")},
            prepare_as<Train>};
}

}  // namespace dicelab::api
