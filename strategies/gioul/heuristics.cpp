#include "strategies/gioul/heuristics.h"

#include "strategies/gioul/lane_heuristics.h"

namespace dicelab::gioul {
namespace {

/// Counts through the higher number's sources from the lowest up, then through the lower number's.
Step random_step(const LegalSteps& legal, std::uint32_t word) {
    const int with_high = std::popcount(legal.high_sources);
    const int index = below(word, legal.size());
    Points left = index < with_high ? legal.high_sources : legal.low_sources;
    for (int skip = index < with_high ? index : index - with_high; skip > 0; --skip) left &= left - 1;
    return {lowest(left), index < with_high ? legal.high : legal.low};
}

Step rear_step(const LegalSteps& legal) { return legal.from(highest(legal.all_sources())); }

Step spread_step(const Side& mine, LegalSteps legal) {
    const auto prefer = [&](auto wanted) {
        const Points high = legal.high_sources & wanted(legal.high);
        const Points low = legal.low_sources & wanted(legal.low);
        if ((high | low) == 0) return false;
        legal.high_sources = high;
        legal.low_sources = low;
        return true;
    };
    const auto takes_point = [&](int number) { return ~mine.held() << number; };
    const auto gains_point = [&](int number) { return takes_point(number) & mine.stacked(); };
    const auto loses_no_point = [&](int number) { return takes_point(number) | mine.stacked(); };
    if (!prefer(points_up_to) && !prefer(gains_point)) prefer(loses_no_point);
    return rear_step(legal);
}

class HeuristicStrategy final : public Strategy {
  public:
    explicit HeuristicStrategy(Heuristic heuristic) : heuristic_(heuristic) {}

    void play(Play& play, Coin& coin) const override {
        while (!play.over()) play.make(choose(play, coin));
    }

    bool is_uniform() const override { return heuristic_ == Heuristic::random; }
    const LanePlayer* lanes(Isa isa) const override { return lane_heuristic(heuristic_, isa); }

    Solvable solvable() const override { return Solvable::yes; }

  private:
    Step choose(const Play& play, Coin& coin) const {
        const LegalSteps& legal = play.legal();
        switch (heuristic_) {
            case Heuristic::random: return random_step(legal, coin.word(play));
            case Heuristic::rear: return rear_step(legal);
            case Heuristic::runner: return legal.from(lowest(legal.all_sources()));
            case Heuristic::spread: break;
        }
        return spread_step(play.mine(), legal);
    }

    Heuristic heuristic_;
};

}  // namespace

std::shared_ptr<const Strategy> make_heuristic(Heuristic heuristic) {
    return std::make_shared<HeuristicStrategy>(heuristic);
}

}  // namespace dicelab::gioul
