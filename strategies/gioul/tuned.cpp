#include "strategies/gioul/linear.h"

namespace dicelab::gioul {

/// These are the same as docs/examples/weights.csv. docs/strategies.md has the command that found them.
Weights tuned_weights() {
    return {
        {kPips, -1.5697},        {kSquaredPips, -0.0408},  {kRearmost, -5.1166},      {kCheckersAtStart, 10.0000},
        {kCheckersHome, 0.2424}, {kCheckersOff, 3.2063},   {kPointsHeld, -0.3814},    {kHomePointsHeld, 2.8030},
        {kSingles, -1.0023},     {kStacking, -0.9251},     {kBlockingPoints, 5.7743}, {kBlockedSteps, 2.4635},
        {kBlockedSixes, 2.0337}, {kBlockedRear, 1.9986},   {kBlockedNumbers, 2.7505}, {kMobility, 0.2173},
        {kSixes, 2.0060},        {kStuckNumbers, -2.5745}, {kPassing, 0.8607},
    };
}

}  // namespace dicelab::gioul
