#include <memory>
#include <optional>

#include "analysis/gioul/training/training_file.h"
#include "api/gioul/family.h"
#include "api/options.h"
#include "api/summary/wording.h"
#include "strategies/gioul/expert/expert.h"
#include "strategies/gioul/expert/network_file.h"

namespace dicelab::api {
namespace {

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

class GioulTraining final : public Training {
  public:
    explicit GioulTraining(const Arguments& arguments)
        : arguments_(arguments), values_(read_rules(arguments)), settings_(read_training_settings(arguments, values_)) {
        if (arguments.has("start")) start_ = reading("start", [&] { return read_start(); });
        description_ = describe_training(settings_, values_.text(), start_.get());
    }

    void begin() override { go_on_from(begin_training(settings_, start_.get())); }
    void resume(const std::string& checkpoint) override {
        gioul::TrainingState state = gioul::load_training(checkpoint, description_);
        if (state.has_only_weights) {
            arguments_.resources().warnings.add(fmt::format(
                "{} is from an earlier release, whose network had fewer inputs. Training goes on from its weights, "
                "so the result differs from that of a run from the beginning",
                quote(checkpoint)));
        }
        go_on_from(std::move(state));
    }

    bool is_finished() const override { return run_->finished(); }
    void advance() override { run_->advance(); }
    std::uint64_t games() const override { return run_->games(); }
    double progress() const override { return static_cast<double>(games()) / static_cast<double>(settings_.games); }
    std::string describe_strength() const override {
        return run_->curve().empty()
                   ? ""
                   : fmt::format("{:.0f}% against {}", 100 * run_->curve().back().wins.mean, gioul::kYardstick);
    }
    void save_checkpoint(const std::string& path) const override { save_training(path, description_, run_->state()); }

    std::string network() const override { return to_bytes(*run_->network(values_.text())); }
    void write_curve(const RowSink& rows) const override {
        gioul::write_curve(run_->curve(), arguments_.game().info().name, values_.text(), settings_.seed, rows);
    }
    std::string describe_result() const override {
        return fmt::format("The network wins {} against {}. ", percent_range(run_->curve().back().win_rate()),
                           gioul::kYardstick);
    }

  private:
    void go_on_from(gioul::TrainingState state) {
        run_ = std::make_unique<gioul::Training>(settings_, std::move(state), arguments_.call().machine.isa);
    }

    std::shared_ptr<const gioul::Network> read_start() const {
        if (canonical_name(arguments_.text("start").value()) == "expert")
            return gioul::built_in_network(settings_.rules.direction);
        const std::string path = arguments_.path("start").value();
        // Only --save may replace the network from which training starts.
        if (OutputFile::identity(path) != OutputFile::identity(arguments_.path("save").value()))
            arguments_.call().claims.read(path);
        return gioul::load_network(path);
    }

    Arguments arguments_;
    RuleValues values_;
    gioul::TrainingSettings settings_;
    std::shared_ptr<const gioul::Network> start_;
    std::string description_;  // This describes the run that the checkpoint belongs to.
    std::unique_ptr<gioul::Training> run_;
};

}  // namespace

Options gioul_training_options() {
    Options options{kTrainingGames,
                    {"start", "FILE", "begin with this network's weights, or with those of 'expert'"},
                    kLearningRate,
                    kBeam};
    for (Option& option : options) option.help = "Gioul: " + option.help;
    return options;
}

std::unique_ptr<Training> read_gioul_training(const Arguments& arguments) {
    return std::make_unique<GioulTraining>(arguments);
}

}  // namespace dicelab::api
