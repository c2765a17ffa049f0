#include "strategies/gioul/exact/bear_off_race.h"

#include <mutex>

#include "strategies/gioul/exact/bear_off.h"
#include "strategies/gioul/exact/race.h"

namespace dicelab::gioul {
namespace {

/// The chance of needing more rolls than this is far too small to show.
constexpr int kMostRollsOff = 24;

/// Entry n is the chance of being off after exactly n rolls.
using RollsOff = std::array<float, kMostRollsOff + 1>;

/// Works out a position when it is first needed, with those that it leads to. All threads share it.
class RollsOffTable {
  public:
    explicit RollsOffTable(bool climbs) : rules_{.ladder = climbs}, known_(kHomePositions) { known_[0] = RollsOff{1}; }

    RollsOff of(const Side& side) {
        const std::lock_guard lock(mutex_);
        return find(side);
    }

  private:
    const RollsOff& find(const Side& side) {
        std::optional<RollsOff>& known = known_[home_index(side)];
        if (known) return *known;
        const Side nobody;
        RollsOff rolls{};
        for (const Roll roll : kRolls) {
            const Play play(rules_, side, nobody, Numbers::of(roll, rules_.ladder), false);
            const RollsOff& later = find(fastest_race(play, rules_.ladder).value().mine());
            for (int n = 1; n <= kMostRollsOff; ++n)
                rolls[n] += later[n - 1] * static_cast<float>(ways_to_roll(roll)) / 36;
        }
        return known.emplace(rolls);
    }

    Rules rules_;
    std::mutex mutex_;
    std::vector<std::optional<RollsOff>> known_;
};

RollsOff rolls_off(const Side& side, bool climbs) {
    if (climbs) {
        static RollsOffTable ladder(true);
        return ladder.of(side);
    }
    static RollsOffTable plain(false);
    return plain.of(side);
}

}  // namespace

std::optional<double> chance_in_bear_off(const Play& play, std::uint32_t turn) {
    const bool climbs = play.rules().ladder_applies(turn);
    if (play.mine().held() > kHome || play.theirs().held() > kHome || !is_race(play) || climbs != play.rules().ladder)
        return std::nullopt;
    const RollsOff mine = rolls_off(fastest_race(play, climbs).value().mine(), climbs);
    const RollsOff theirs = rolls_off(play.theirs(), climbs);
    // After passed numbers the same player rolls, and so wins if both need as many rolls.
    double chance = 0;
    double they_need_more = 0;
    for (int n = kMostRollsOff; n >= 0; --n) {
        chance += mine[n] * (they_need_more + (play.passed() ? theirs[n] : 0));
        they_need_more += theirs[n];
    }
    return std::min(chance, 1.0);
}

}  // namespace dicelab::gioul
