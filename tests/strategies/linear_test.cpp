#include "strategies/gioul/linear.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "sim/gioul/notation.h"
#include "strategies/gioul/feature_columns.h"
#include "tests/support/gioul_generators.h"
#include "tests/support/matchups.h"

namespace dicelab::gioul {
namespace {

TEST(Features, DescribeTheBoardAfterAStep) {
    const Rules rules;
    // The opponent's 24, 20 and 9 are the mover's 1, 5 and 16.
    const Position position = parse_position("24:2 13 7:2 6 4 3/24:3 20:2 9", rules);
    const Play play(rules, position[0], position[1], Numbers::of({5, 5}, true), false);
    const FeatureValues expected{83, 1375, 24, 2, 3, 7, 6, 3, 4, 12, 6, 3, 5, 15, 7, 1, 4, 0, 21, 2, 0, 0, 121, 9};
    EXPECT_EQ(features_after(play, {13, 5}), expected);
}

TEST(Features, CountTheNumbersAboutToBePassed) {
    const Rules rules;
    const Position position = parse_position("24/11", rules);
    const FeatureValues values =
        features_after(Play(rules, position[0], position[1], Numbers::of({4, 4}, true), false), {24, 4});
    EXPECT_EQ(values[kStuckNumbers], 1);
    EXPECT_EQ(values[kPassing], 4);
}

RC_GTEST_PROP(Features, KeepWithinTheirTables, ()) {
    const Rules rules = any_rules();
    const Position position = any_position(rules);
    const Play play(rules, position[0], position[1], Numbers::of(any_roll(), true), false);
    for (const Step step : play.legal().list()) {
        const FeatureValues values = features_after(play, step);
        for (int feature = 0; feature < kFeatures; ++feature)
            RC_ASSERT(values[feature] >= 0 && values[feature] <= highest_features()[feature]);
    }
}

void expect_engines_agree(const std::string& strategy, Resources& resources, const std::vector<std::string>& rules,
                          std::uint64_t sets) {
    const auto matchup = prepare({"gioul", {strategy, "random"}, rules}, resources).matchup;
    const Tally plain = tally_sets(*matchup, {}, {0, sets}, Isa::scalar());
    for (const Isa isa : Isa::available()) {
        if (isa.is_scalar()) continue;
        EXPECT_NE(matchup->kernel(isa), nullptr);
        EXPECT_TRUE(tally_sets(*matchup, {}, {0, sets}, isa) == plain) << strategy << " " << isa.name();
    }
}

void expect_engines_agree(const Weights& weights, const std::vector<std::string>& rules, std::uint64_t sets) {
    SCOPED_TRACE(features()[weights[0].feature].name);
    Resources resources;
    std::string rows = "feature,weight\n";
    for (const Weight& weight : weights) rows += fmt::format("{},{}\n", features()[weight.feature].name, weight.value);
    resources.files.supply("weights", rows);
    expect_engines_agree("linear:weights", resources, rules, sets);
}

TEST(Maximize, EnginesAgreeOnTheValueOfEachFeature) {
    Resources resources;
    for (const HelpEntry& feature : features()) {
        // The remainder makes the choice depend on the whole value, and not only on which step has more.
        const std::string strategy = fmt::format("maximize:(7 * {0} + {0}^2 + {0} * singles) % 31", feature.name);
        expect_engines_agree(strategy, resources, {}, 40);
        expect_engines_agree(strategy, resources, {"direction=same", "ladder-after=3", "checkers=6"}, 40);
    }
    expect_engines_agree("maximize:points_held * log(pips + 1) - passing / 3", resources, {"receiver=skips"}, 1100);
    expect_engines_agree("maximize:1", resources, {}, 40);
}

TEST(Maximize, EnginesAgreeOnSlowFunctionsOfAnyNumberOfFeatures) {
    Resources resources;
    for (const char* operand : {"2", "stacking", "pips - 3 * mobility", "singles * trapped - passing / (1 + sixes)",
                                "squared_pips - stacking * opponent_pips"}) {
        const std::string strategy =
            fmt::format("maximize:(97 * log(1 + abs({0})) + exp(({0}) % 5) + abs({0})^0.7 + pips) % 3", operand);
        expect_engines_agree(strategy, resources, {}, 40);
    }
}

TEST(Maximize, KeepsEachExpressionsResultsApart) {
    Resources resources;
    const std::vector<std::string> three{"maximize:stacking^2 % 7", "maximize:stacking^3 % 11",
                                         "maximize:2^singles % 5"};
    for (const std::string& first : three) {
        for (const std::string& second : three) {
            const auto matchup = prepare({"gioul", {first, second}}, resources).matchup;
            EXPECT_TRUE(tally_sets(*matchup, {}, {0, 20}, Isa::best()) ==
                        tally_sets(*matchup, {}, {0, 20}, Isa::scalar()))
                << first << " " << second;
        }
    }
}

TEST(Maximize, EveryEngineNamesTheValuesThatGiveNoNumber) {
    Resources resources;
    const auto matchup = prepare({"gioul", {"maximize:1 / (points_held - 4)", "rear"}}, resources).matchup;
    for (const Isa isa : Isa::available()) {
        try {
            tally_sets(*matchup, {}, {0, 20}, isa);
            ADD_FAILURE() << isa.name();
        } catch (const InputError& error) {
            EXPECT_NE(std::string(error.what()).find("at points_held=4"), std::string::npos) << error.what();
        }
    }
}

TEST(Linear, EnginesAgreeOnEachFeature) {
    for (int feature = 0; feature < kFeatures; ++feature) {
        expect_engines_agree({{static_cast<Feature>(feature), 1}}, {}, 70);
        expect_engines_agree({{static_cast<Feature>(feature), -1}}, {"direction=same", "ladder-after=3", "checkers=6"},
                             70);
    }
}

TEST(Linear, EnginesAgreeOnAllFeaturesAtTheLargestWeight) {
    Weights weights;
    for (int feature = 0; feature < kFeatures; ++feature)
        weights.push_back({static_cast<Feature>(feature), feature % 3 == 0 ? -1.0 : 1.0});
    expect_engines_agree(weights, {"pass=none"}, 300);
    expect_engines_agree(tuned_weights(), {"receiver=skips"}, 1100);
}

TEST(Linear, TunedBeatsSpreadSixTimesInTen) {
    EXPECT_GT(static_cast<double>(tally_of({"gioul", {"tuned", "spread"}}, 20'000).players[0].wins.sum), 0.6 * 40'000);
}

}  // namespace
}  // namespace dicelab::gioul
