#include "sim/matchup.h"

#include "sim/state.h"

namespace dicelab {

std::vector<Observed> observed_scores(int players, float most) {
    std::vector<Observed> all{{"score", 0, most}};
    for (int place = 1; place < players; ++place)
        all.push_back({players == 2 ? "opponent" : fmt::format("opponent_{}", place), 0, most});
    return all;
}

std::vector<Observed> observed_in_plain_race(const Matchup& matchup) {
    const auto most = static_cast<float>(matchup.scoring().most_points);
    std::vector<Observed> all = observed_scores(matchup.players(), most);
    all.push_back({"points", 0, most});
    return all;
}

std::unique_ptr<State> Matchup::begin_game(int /*starter*/) const { return nullptr; }

}  // namespace dicelab
