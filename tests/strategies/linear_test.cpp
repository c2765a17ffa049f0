#include "strategies/gioul/linear.h"

#include <gtest/gtest.h>

#include "sim/gioul/notation.h"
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

void expect_engines_agree(const Weights& weights, const std::vector<std::string>& rules, std::uint64_t sets) {
    Resources resources;
    resources.add("linear", make_linear(weights, resources));
    const auto matchup = prepare({"gioul", {"linear", "random"}, rules}, resources).matchup;
    const Tally plain = tally_sets(*matchup, {}, {0, sets}, Isa::scalar());
    for (const Isa isa : Isa::available()) {
        EXPECT_TRUE(isa.is_scalar() || tally_sets(*matchup, {}, {0, sets}, isa) == plain)
            << features()[weights[0].feature].name << " " << isa.name();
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
