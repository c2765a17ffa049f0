#include "strategies/gioul/feature_columns.h"

#include <array>

namespace dicelab::gioul {

FeatureValues highest_features() {
    constexpr int kNumbers = 6;
    FeatureValues highest{};
    highest.fill(kMostCheckers);
    highest[kPips] = highest[kOpponentPips] = kMostCheckers * kPoints;
    highest[kSquaredPips] = kMostCheckers * kPoints * kPoints;
    highest[kRearmost] = kPoints;
    highest[kHomePointsHeld] = kHomePoints;
    highest[kStacking] = highest[kTrapStrength] = kMostCheckers * kMostCheckers;
    highest[kBlockedSteps] = highest[kMobility] = kMostCheckers * kNumbers;
    highest[kBlockedRear] = highest[kBlockedNumbers] = highest[kStuckNumbers] = kNumbers;
    highest[kPassing] = kLadderLength;
    return highest;
}

Calculation::Columns& feature_columns(const std::shared_ptr<const Calculation>& calculation, std::size_t height) {
    struct Kept {
        std::shared_ptr<const Calculation> calculation;
        std::size_t height = 0;
        std::unique_ptr<Calculation::Columns> columns;
    };
    // There is one for each seat, the latest first. A sweep has too many strategies for each to keep its tables.
    thread_local std::array<Kept, 2> kept;
    const auto fits = [&] { return kept[0].calculation == calculation && kept[0].height == height; };
    if (!fits()) std::swap(kept[0], kept[1]);
    if (!fits())
        kept[0] = {calculation, height,
                   std::make_unique<Calculation::Columns>(*calculation, height, highest_features())};
    return *kept[0].columns;
}

}  // namespace dicelab::gioul
