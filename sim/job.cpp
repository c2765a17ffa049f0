#include "sim/job.h"
#include "sim/set_scores.h"

#include <algorithm>
#include <bit>
#include <chrono>

namespace dicelab {
namespace {

Tally tally_against_rival(const Job& job, SetRange sets, Isa isa, const GameObserver& observer) {
    const Merit merit{job.leads_in_points ? Merit::Of::net_points : Merit::Of::wins};
    std::vector<std::int64_t> own(sets.size());
    std::vector<std::int64_t> rivals(sets.size());
    Tally tally = tally_and_score_sets(*job.matchup, job.schedule, sets, isa, merit, own, observer);
    tally_and_score_sets(*job.rival, job.schedule, sets, isa, merit, rivals);
    Moments& lead = tally.lead.emplace();
    const int entries = job.schedule.rotations(job.matchup->players());
    for (std::size_t i = 0; i < own.size(); ++i) lead.add_set(own[i] - rivals[i], entries);
    return tally;
}

}  // namespace

std::uint64_t next_look(std::uint64_t sets) {
    const std::uint64_t step = std::max<std::uint64_t>(16, std::bit_floor(sets) / 8);
    return (sets / step + 1) * step;
}

BlockResult play_block(const Job& job, SetRange sets, Isa isa) {
    const auto start = std::chrono::steady_clock::now();
    BlockResult result{Tally()};
    std::optional<HistogramCounter> counter;
    if (job.keep.distribution) counter.emplace(job.matchup->players(), job.matchup->scoring().lowest_wins);
    const GameObserver observer = [&](const GameRecord& game) {
        if (counter) counter->add(game.outcome);
        if (job.keep.games) result.games.push_back(game);
    };
    const GameObserver if_needed = counter || job.keep.games ? observer : nullptr;
    result.tally = job.rival ? tally_against_rival(job, sets, isa, if_needed)
                             : tally_sets(*job.matchup, job.schedule, sets, isa, if_needed);
    if (counter) result.histograms = counter->result();
    std::sort(result.games.begin(), result.games.end(), [](const GameRecord& a, const GameRecord& b) {
        return std::pair(a.index, a.game) < std::pair(b.index, b.game);
    });
    result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return result;
}

}  // namespace dicelab
