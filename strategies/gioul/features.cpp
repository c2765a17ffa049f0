#include "strategies/gioul/features.h"

namespace dicelab::gioul {
namespace {

/// `std::popcount` is a library call in a build for any x86 CPU.
constexpr int count(Points points) {
    points -= points >> 1 & 0x55555555;
    points = (points & 0x33333333) + (points >> 2 & 0x33333333);
    return static_cast<int>(((points + (points >> 4)) & 0x0F0F0F0F) * 0x01010101 >> 24);
}

int checkers_on(const Side& side, Points points) {
    int checkers = 0;
    for (points &= side.held(); points != 0; points &= points - 1) checkers += side[lowest(points)];
    return checkers;
}

void describe_own_side(const Side& mine, FeatureValues& values) {
    for (Points left = mine.held(); left != 0; left &= left - 1) {
        const int p = lowest(left);
        values[kPips] += mine[p] * p;
        values[kSquaredPips] += mine[p] * p * p;
        values[kStacking] += mine[p] * mine[p];
    }
    values[kRearmost] = highest(mine.held());
    values[kCheckersAtStart] = mine[kPoints];
    values[kCheckersHome] = checkers_on(mine, kHome);
    values[kCheckersOff] = mine.borne_off();
    values[kPointsHeld] = count(mine.held());
    values[kHomePointsHeld] = count(mine.held() & kHome);
    values[kSingles] = count(mine.held() & ~mine.stacked());
}

/// `wall` is the player's points in the opponent's numbering.
void describe_blocking(Points wall, const Side& theirs, FeatureValues& values) {
    const Points rearmost = std::bit_floor(theirs.held());
    values[kBlockingPoints] = count(wall & (rearmost - 1));
    values[kBlockedRear] = count(wall & (rearmost - 1) & ~((rearmost - 1) >> kHomePoints));
    Points longest = 0;  // This has the lowest point of each longest block.
    for (Points blocks = wall; blocks != 0; blocks &= blocks >> 1) {
        longest = blocks;
        ++values[kLongestBlock];
    }
    values[kTrapped] = checkers_on(theirs, longest | -longest);
    values[kTrapStrength] = values[kTrapped] * values[kLongestBlock];
    for (int number = 1; number <= 6; ++number) {
        values[kBlockedSteps] += count(theirs.held() >> number & wall);
        values[kBlockedNumbers] += sources(theirs.held(), kBoard & ~wall, number) == 0 ? 1 : 0;
    }
    values[kBlockedSixes] = count(theirs.held() >> 6 & wall);
}

/// `ahead` is what is left of an own double.
void describe_mobility(const Side& mine, Points open, Numbers ahead, FeatureValues& values) {
    for (int number = 6; number >= 1; --number) {
        const int steps = count(sources(mine.held(), open, number));
        values[kMobility] += steps;
        if (number == 6) values[kSixes] = steps;
        if (steps > 0 || mine.finished()) continue;
        ++values[kStuckNumbers];
        if (ahead.empty() || number < ahead[0] || number > ahead[ahead.size() - 1]) continue;
        values[kPassing] = ahead.size() - std::max(0, kRungLength * (number - 1) - ahead.place());
    }
}

}  // namespace

const std::vector<HelpEntry>& features() {
    static const std::vector<HelpEntry> all{
        {"pips", "the sum of the points on which own checkers stand"},
        {"squared_pips", "the sum of their squares, which stragglers raise most"},
        {"rearmost", "the point of the rearmost own checker"},
        {"checkers_at_start", "own checkers on 24"},
        {"checkers_home", "own checkers on points 1 to 6"},
        {"checkers_off", "own checkers borne off"},
        {"points_held", "points with an own checker"},
        {"home_points", "those of them in the home board"},
        {"singles", "points with exactly one own checker"},
        {"stacking", "the sum over the points of the squared number of own checkers"},
        {"blocking_points", "own points ahead of the opponent's rearmost checker"},
        {"longest_block", "the most own points in a row along the opponent's path"},
        {"trapped", "opposing checkers behind that block, or behind the farthest of several"},
        {"trap_strength", "trapped * longest_block"},
        {"blocked_steps", "pairs of an opposing point and a number that land on an own point"},
        {"blocked_sixes", "those of them with a 6"},
        {"blocked_rear", "those of them from the opponent's rearmost point"},
        {"blocked_numbers", "numbers from 1 to 6 that the opponent cannot play at all"},
        {"mobility", "pairs of an own point and a number that can be played"},
        {"sixes", "those of them with a 6"},
        {"stuck_numbers", "numbers from 1 to 6 that the player cannot play at all"},
        {"passing", "numbers left of an own double from the first stuck one on, which are about to be passed"},
        {"opponent_pips", "the opponent's pips"},
        {"opponent_off", "opposing checkers borne off"},
    };
    return all;
}

double typical_change(Feature feature) {
    switch (feature) {
        case kSquaredPips: return 60;
        case kTrapStrength: return 10;
        case kStacking: return 6;
        case kTrapped:
        case kBlockedSteps:
        case kMobility:
        case kPassing: return 3;
        default: return 1;
    }
}

FeatureValues features_after(const Play& play, Step step) {
    Side mine = play.mine();
    mine.move(step);
    const Rules& rules = play.rules();
    const bool may_pass = play.numbers().from_double() && !play.passed() && rules.pass != Pass::none;
    FeatureValues values{};
    describe_own_side(mine, values);
    describe_blocking(opposing_points(mine.held(), rules.direction), play.theirs(), values);
    describe_mobility(mine, play.open(), may_pass ? play.numbers().after_playing(step.number) : Numbers{}, values);
    values[kOpponentPips] = play.theirs().pips();
    values[kOpponentOff] = play.theirs().borne_off();
    return values;
}

}  // namespace dicelab::gioul
