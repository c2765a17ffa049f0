#include "strategies/gioul/linear.h"

namespace dicelab::gioul {

/// The same as docs/examples/weights.csv. docs/strategies.md has the command that found them.
Weights tuned_weights() {
    return {
        {kPips, -0.9913},         {kSquaredPips, -0.0271},   {kRearmost, -7.0337},      {kCheckersAtStart, 9.8369},
        {kCheckersHome, 0.7752},  {kCheckersOff, 7.0162},    {kPointsHeld, -0.2853},    {kHomePointsHeld, -0.5263},
        {kSingles, -1.1981},      {kStacking, -1.1300},      {kBlockingPoints, 7.6621}, {kLongestBlock, 0.3000},
        {kTrapped, -0.2595},      {kTrapStrength, -0.0273},  {kBlockedSteps, 3.3333},   {kBlockedSixes, 0.6055},
        {kBlockedRear, 1.2589},   {kBlockedNumbers, 3.0308}, {kMobility, 0.5065},       {kSixes, 0.6595},
        {kStuckNumbers, -1.1533}, {kPassing, 1.1400},
    };
}

}  // namespace dicelab::gioul
