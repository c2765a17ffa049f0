#include "sim/job.h"

#include <algorithm>
#include <bit>
#include <chrono>

namespace dicelab {

std::uint64_t next_look(std::uint64_t sets) {
    const std::uint64_t step = std::max<std::uint64_t>(16, std::bit_floor(sets) / 8);
    return (sets / step + 1) * step;
}

BlockResult play_block(const Job& job, SetRange sets, Isa isa) {
    const auto start = std::chrono::steady_clock::now();
    BlockResult result{Tally()};
    std::optional<DistributionCounter> counter;
    if (job.keep.distribution) counter.emplace(job.matchup->players(), job.matchup->scoring().lowest_wins);
    const GameObserver observer = [&](const GameRecord& game) {
        if (counter) counter->add(game.outcome);
        if (job.keep.games) result.games.push_back(game);
    };
    result.tally = tally_sets(*job.matchup, job.schedule, sets, isa, counter || job.keep.games ? observer : nullptr);
    if (counter) result.distribution = counter->result();
    std::sort(result.games.begin(), result.games.end(), [](const GameRecord& a, const GameRecord& b) {
        return std::pair(a.index, a.game) < std::pair(b.index, b.game);
    });
    result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return result;
}

}  // namespace dicelab
