#include "analysis/turn/visits.h"

#include "base/parallel.h"

namespace dicelab::turn {
namespace {

struct OwnTurn {
    Position position;
    std::vector<Decided> decisions;
};

void play_game(const Matchup& matchup, const Entry& entry, std::vector<OwnTurn>& turns) {
    const Rules& rules = matchup.rules();
    Stream dice(entry.key, Purpose::dice);
    Outcome outcome;
    for (Standing standing = matchup.start(entry.starter); !standing.is_over;) {
        const std::uint32_t turn = outcome.turns;
        count_turn(rules, standing, outcome);
        const Player& player = matchup.player(standing.seat);
        if (standing.seat != 0) {
            end_turn(rules, standing, player.play_turn(standing, entry.key, dice, turn));
            continue;
        }
        const std::vector<Step> steps = player.roll_out_turn(standing, entry.key, turn);
        turns.push_back({Folding().fold(rules, standing), decisions_among(steps, rules, standing)});
        end_turn(rules, standing, result_of(steps));
    }
}

}  // namespace

void Visits::add(const Position& position, double more_times) {
    const std::uint32_t number = positions.add(position);
    times.resize(positions.size());
    times[number] += more_times;
}

Visits visits_in_games(const Matchup& matchup, const Schedule& schedule, std::uint64_t sets) {
    constexpr std::uint64_t kSetsAtOnce = 256;
    const int rotations = schedule.rotations(matchup.players());
    const double once = 1 / static_cast<double>(sets * rotations);
    Visits visits;
    Phase phase("playing", static_cast<double>(sets));
    for (std::uint64_t first = 0; first < sets; first += kSetsAtOnce) {
        phase.report(static_cast<double>(first));
        std::vector<std::vector<OwnTurn>> by_set(std::min(kSetsAtOnce, sets - first));
        for_each_index(0, by_set.size(), [&](std::size_t i) {
            for (int rotation = 0; rotation < rotations; ++rotation)
                play_game(matchup, schedule.entry((first + i) * rotations + rotation, matchup.players()), by_set[i]);
        });
        for (std::size_t i = 0; i < by_set.size(); ++i) {
            for (const OwnTurn& turn : by_set[i]) {
                visits.add(turn.position, once);
                visits.seen.resize(visits.positions.size());
                for (Decided decided : turn.decisions) {
                    decided.times = once;
                    visits.seen[visits.positions.find(turn.position).value()].push_back(
                        {decided, static_cast<std::uint32_t>(first + i)});
                }
            }
        }
    }
    return visits;
}

}  // namespace dicelab::turn
