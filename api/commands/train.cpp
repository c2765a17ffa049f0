#include <filesystem>

#include "api/commands/commands.h"
#include "api/family.h"
#include "api/options.h"
#include "api/outputs.h"
#include "api/summary/wording.h"
#include "base/file_lock.h"
#include "base/stopwatch.h"
#include "base/supervision.h"

namespace dicelab::api {
namespace {

namespace fs = std::filesystem;

constexpr double kSecondsBetweenCheckpoints = 30;

class Train {
  public:
    explicit Train(const Arguments& arguments) : arguments_(arguments), outputs_(curve_only(arguments)) {
        if (!arguments.has("save"))
            throw InputError("train needs --save FILE for the network, such as --save mine.net").about("save");
        const std::string network = arguments.path("save").value();
        checkpoint_ = arguments.path("checkpoint").value_or(network + ".checkpoint");
        claim_ordinary_file("save", network);
        claim_ordinary_file("checkpoint", checkpoint_);
        arguments.call().claims.write(FileLock::path_for(checkpoint_), "the checkpoint's lock");
        training_ = family_of(arguments).read_training(arguments);
    }

    void run() {
        Call& call = arguments_.call();
        const FileLock lock(checkpoint_);
        call.warn(lock.warning());
        const bool resumes = fs::exists(checkpoint_);
        resumes ? training_->resume(checkpoint_) : training_->begin();
        arguments_.pass_on_warnings();
        const std::uint64_t games_before = training_->games();
        if (resumes)
            call.tell(
                fmt::format("Going on after {} games, from {}.\n", with_commas(games_before), quote(checkpoint_)));
        const Stopwatch stopwatch;
        learn();

        // The network is worth far more than its curve, so it does not wait for that.
        OutputFile network(arguments_.path("save").value());
        network.write(training_->network());
        network.commit();
        if (arguments_.has("curve")) training_->write_curve(outputs_.rows("curve"));
        outputs_.commit();
        fs::remove(checkpoint_);

        const double seconds = stopwatch.seconds();
        arguments_.pass_on_warnings();
        call.tell(fmt::format("Trained on {} games, seed {}; {} games a second for {}.\n{}Play it as network:{}\n",
                              with_commas(training_->games()), arguments_[kSeed],
                              rounded_count(static_cast<double>(training_->games() - games_before) / seconds),
                              duration(seconds), training_->describe_result(),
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

    void learn() {
        try {
            Phase phase("training");
            for (Stopwatch unsaved; !training_->is_finished();) {
                training_->advance();
                if (phase.due()) {
                    const std::string strength = training_->describe_strength();
                    phase.report(training_->progress(),
                                 fmt::format("{} games{}{}", rounded_count(static_cast<double>(training_->games())),
                                             strength.empty() ? "" : ", ", strength));
                }
                if (unsaved.seconds() < kSecondsBetweenCheckpoints) continue;
                training_->save_checkpoint(checkpoint_);
                unsaved = {};
            }
        } catch (const Interrupted&) {
            training_->save_checkpoint(checkpoint_);
            arguments_.call().warn(
                fmt::format("Training stopped after {} games and is kept in {}. The same command goes on from there.",
                            with_commas(training_->games()), quote(checkpoint_)));
            throw;
        }
    }

    Arguments arguments_;
    Outputs outputs_;
    std::string checkpoint_;
    std::unique_ptr<Training> training_;
};

/// A random seed is drawn once, so that the run and its summary have the same.
Task prepare_train(const Arguments& given) {
    Arguments arguments = given;
    arguments.options["seed"] = {std::to_string(given[kSeed])};
    return prepare_for_all<Train>(arguments);
}

}  // namespace

Command train_command() {
    return {"train",
            Command::Operands::game,
            "GAME --save FILE",
            "Teach a network to play a game, by playing itself.\n"
            "An interrupted run is kept in FILE.checkpoint, and the same command goes on from there.",
            combine({{{"save", "FILE", "write the network here; play it as network:FILE"}},
                     options_of_families("train"),
                     {{"checkpoint", "FILE", "keep an unfinished run here (default: beside the network)"},
                      table_option("curve", "write the learning curve here as CSV"),
                      kRule,
                      kSeed,
                      kQuiet},
                     machine_options()}),
            {"train cant-stop --players 4 --effort 10 --save mine.net",
             "train gioul --games 1M --save mine.net --curve curve.csv",
             "train gioul --rule pass=none --start expert --games 200k --save no-passing.net"},
            prepare_train,
            nullptr,
            "The network learns by playing itself"};
}

}  // namespace dicelab::api
