#include "analysis/forecast.h"

namespace dicelab {
namespace {

constexpr std::size_t kMostTried = 30;
constexpr double kTrialSeconds = 0.01;

Forecast try_out(const Study& study, std::size_t matchup, const Job& job, Isa isa) {
    // The first block pays for starting bots and warming caches, so it is not timed.
    BlockResult trial = play_block(job, {0, 1}, isa);
    for (std::uint64_t sets = 1; sets <= job.sets.size() * 4; sets *= 4) {
        trial = play_block(job, {0, std::min(sets, job.sets.size())}, isa);
        if (trial.seconds >= kTrialSeconds) break;
    }
    const double scale = 1 / share_done(study, matchup, trial.tally);
    return {scale * static_cast<double>(trial.tally.games.sum), scale * trial.seconds};
}

}  // namespace

std::vector<Forecast> forecast(const Study& study, std::span<const Job> jobs, Isa isa) {
    const std::size_t stride = (jobs.size() + kMostTried - 1) / kMostTried;
    std::vector<Forecast> all;
    for (std::size_t i = 0; i < jobs.size(); ++i)
        all.push_back(i % stride == 0 ? try_out(study, i, jobs[i], isa) : all.back());
    return all;
}

}  // namespace dicelab
