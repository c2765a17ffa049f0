#include <algorithm>
#include <memory>
#include <vector>

#include "api/options.h"
#include "api/turn/family.h"
#include "base/interrupt.h"
#include "base/text_file.h"
#include "strategies/expert_settings.h"
#include "strategies/turn/expert/apprenticeship.h"
#include "strategies/turn/expert/knowledge_file.h"

namespace dicelab::api {
namespace {

constexpr FileKind kTurnCheckpoint{"turn-game training checkpoint", 1,
                                   "Repeat the command that wrote it, or delete it to train from the beginning"};
constexpr double kConfidenceOfCurve = 0.95;
constexpr std::uint32_t kStretchesOfCurve = 10;

const Typed<double> kEffort{{"effort", "N", "turn games: learn N times as long as expert does", "1"}, parse_effort};

class TurnTraining final : public Training {
  public:
    explicit TurnTraining(const Arguments& arguments)
        : arguments_(arguments),
          variant_(std::dynamic_pointer_cast<const turn::Variant>(
              read_variant(arguments, read_players_of_position(arguments, arguments.game().info().usual_players())))),
          effort_(arguments[kEffort]),
          seed_(arguments[kSeed]),
          description_(fmt::format("file {}, {} players, effort {}, seed {}, {}", digest(variant_->source()),
                                   variant_->start().players, effort_, seed_, variant_->rules()->values.text())) {}

    void begin() override {
        run_ = std::make_unique<turn::Apprenticeship>(*variant_, effort_, seed_, arguments_.resources());
    }

    void resume(const std::string& checkpoint) override {
        const std::string bytes = read_file(checkpoint, turn::kLargestKnowledgeFile);
        BodyReader body(kTurnCheckpoint, checkpoint, bytes);
        if (const std::string saved = body.text(); saved != description_)
            body.refuse(fmt::format("it is of another run ({}) than this ({})", printable(saved), description_));
        begin();
        run_->learner.restore(body);
        curve_.resize(body.number<std::uint8_t>());
        body.numbers<Point>(curve_);
        opponent_ = body.text();
        body.require_end();
    }

    bool is_finished() const override { return !network_.empty(); }

    /// The points of the curve are closest at the start, where most is learned.
    void advance() override {
        throw_if_interrupted();
        const double due = static_cast<double>(curve_.size()) / kStretchesOfCurve;
        if (due <= 1 && progress() >= due * due) {
            const turn::Yardstick found = run_->measure();
            curve_.push_back({games(), found.games, found.own_result, run_->learner.error()});
            opponent_ = found.strategy;
        } else if (progress() < 1) {
            run_->learner.learn_round();
        } else {
            network_ = run_->conclude();
            if (knowledge().has_failed())
                arguments_.resources().warnings.add(describe_failure(knowledge(), "the network"));
        }
    }

    std::uint64_t games() const override { return knowledge().games; }
    double progress() const override { return std::min(1.0, run_->learner.progress()); }

    std::string describe_strength() const override {
        if (curve_.empty()) return {};
        const double result = curve_.back().result;
        if (knowledge().players > 1) return fmt::format("{:.0f}% against {}", 100 * result, opponent_);
        return fmt::format("{:.1f} {}", result, knowledge().rules->has_target() ? "turns" : "points");
    }

    void save_checkpoint(const std::string& path) const override {
        BodyWriter body;
        body.text(description_);
        run_->learner.save(body);
        body.number(static_cast<std::uint8_t>(curve_.size()));
        body.numbers<Point>(curve_);
        body.text(opponent_);
        OutputFile file(path);
        file.write(body.seal(kTurnCheckpoint));
        file.commit();
    }

    std::string network() const override { return network_; }

    void write_curve(const RowSink& rows) const override {
        const turn::Rules& rules = *knowledge().rules;
        const bool is_alone = knowledge().players == 1;
        for (const Point& point : curve_) {
            Row row;
            row.count("games_trained", point.games_trained)
                .add("opponents", is_alone ? "" : opponent_)
                .count("games", point.games);
            const auto games = static_cast<double>(point.games);
            if (is_alone) {
                row.real(rules.has_target() ? "mean_turns" : "mean_points", point.result);
            } else {
                row.estimate("win_rate", rate_estimate({games, point.result, games * point.result * (1 - point.result)},
                                                       kConfidenceOfCurve));
            }
            rows.write(row.real("training_error", point.games_trained > 0 ? std::optional(point.error) : std::nullopt)
                           .label("game", rules.game)
                           .add("rules", rules.values.text())
                           .count("players", knowledge().players)
                           .seed(seed_)
                           .setting("confidence", kConfidenceOfCurve));
        }
    }

    std::string describe_result() const override { return describe_check(knowledge(), "The network"); }

  private:
    struct Point {
        std::uint64_t games_trained;
        std::uint64_t games;
        double result;
        double error;
    };

    const turn::Knowledge& knowledge() const { return *run_->learner.knowledge(); }

    Arguments arguments_;
    std::shared_ptr<const turn::Variant> variant_;
    double effort_;
    std::uint64_t seed_;
    std::string description_;  // This describes the run that the checkpoint belongs to.
    std::unique_ptr<turn::Apprenticeship> run_;
    std::vector<Point> curve_;
    std::string opponent_;
    std::string network_;
};

}  // namespace

Options turn_training_options() { return {{"players", "N", "turn games: how many play (default 2)"}, kEffort}; }

std::unique_ptr<Training> read_turn_training(const Arguments& arguments) {
    return std::make_unique<TurnTraining>(arguments);
}

}  // namespace dicelab::api
