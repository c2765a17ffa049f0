// A simple rule plays Gioul a step at a time, so each step is a decision. It is worth what the network makes of the
// rest of the play.
#include "analysis/gioul/decision_sampler.h"

#include "base/parallel.h"
#include "base/text.h"
#include "sim/gioul/matchup.h"
#include "strategies/gioul/expert/adaptation.h"
#include "strategies/gioul/expert/planner.h"
#include "strategies/gioul/features.h"

namespace dicelab::gioul {
namespace {

class StepSampler final : public DecisionSampler {
  public:
    StepSampler(const Variant& variant, Resources& resources)
        : variant_(variant),
          network_(expert_network(variant.values(), 1, resources)),
          estimator_(network_->weights, resources.isa) {}

    std::vector<RuleForm> forms(const dicelab::Matchup& /*table*/) const override { return {RuleForm::weights}; }

    std::vector<RuleTerm> terms(RuleForm /*form*/) const override {
        // Some features are described by the one before them, which a rule may not have.
        static const std::map<std::size_t, std::string> kOnTheirOwn{
            {kSquaredPips, "the sum of the squares of the points on which own checkers stand"},
            {kHomePointsHeld, "home points with an own checker"},
            {kTrapped, "opposing checkers behind the longest row of own points"},
            {kTrapStrength, "the length of the longest row of own points, times the opposing checkers behind it"},
            {kBlockedSixes, "opposing points from which a 6 is blocked"},
            {kBlockedRear, "numbers that are blocked from the opponent's rearmost point"},
            {kSixes, "own points from which a 6 can be played"}};
        std::vector<RuleTerm> all;
        for (const HelpEntry& feature : features())
            all.push_back(
                {feature.name, kOnTheirOwn.contains(all.size()) ? kOnTheirOwn.at(all.size()) : feature.meaning});
        return all;
    }

    std::uint64_t usual_decisions() const override { return 20'000; }

    DecisionTable sample(RuleForm /*form*/, const dicelab::Matchup& table, const Sampling& sampling) const override {
        constexpr std::size_t kGamesAtOnce = 16;
        DecisionTable all;
        for (std::uint64_t games = 0; all.decisions() < sampling.decisions && games < sampling.decisions;
             games += kGamesAtOnce) {
            std::array<DecisionTable, kGamesAtOnce> by_game;
            for_each_index(0, kGamesAtOnce, [&](std::size_t i) {
                by_game[i] = play_game(table, sampling.schedule.entry(sampling.first_entry + games + i, 2));
            });
            for (const DecisionTable& game : by_game) all.append(game);
        }
        return all;
    }

  private:
    DecisionTable play_game(const dicelab::Matchup& table, const Entry& entry) const {
        DecisionTable decisions;
        decisions.terms.resize(kFeatures);
        decisions.games = 1;
        for (State state = variant_.first_state(entry.starter); state.next() != State::Next::nothing;) {
            throw_if_interrupted();
            for (const std::uint32_t move : table.next_moves(state, entry.key)) {
                if (state.next() == State::Next::choice && state.seat() == 0 && state.move_count() > 1)
                    write_down(state, decisions);
                state.apply(move);
            }
        }
        return decisions;
    }

    void write_down(const State& state, DecisionTable& decisions) const {
        thread_local Planner planner;
        float best = 0;
        for (const Step step : state.play().legal().list()) {
            const FeatureValues values = features_after(state.play(), step);
            for (int feature = 0; feature < kFeatures; ++feature)
                decisions.terms[feature].push_back(static_cast<float>(values[feature]));
            Play later = state.play();
            later.make(step);
            const Chances chances = planner.plan(estimator_, later, state.turns_played(), {}).front().chances;
            best = std::max(best, decisions.loss.emplace_back(static_cast<float>(chances.win) / Chances::kCertain));
            decisions.base.push_back(0);
            decisions.goes_on.push_back(1);
        }
        decisions.end_decision(best, 1);
    }

    Variant variant_;
    std::shared_ptr<const Network> network_;
    Estimator estimator_;
};

}  // namespace

std::unique_ptr<const DecisionSampler> make_sampler(const Variant& variant, Resources& resources) {
    return std::make_unique<StepSampler>(variant, resources);
}

}  // namespace dicelab::gioul
