// Games a second through the whole runner, tallies included, and as a multiple of the baseline in the same run.
#include <benchmark/benchmark.h>

#include <chrono>
#include <cstdio>
#include <memory>

#include "sim/runner.h"
#include "sim/text.h"
#include "strategies/registry.h"

namespace dicelab {

void register_random_bits();

namespace {

struct Work {
    Lineup lineup;
    std::uint64_t sets;    // in one iteration on a vector target
    std::string baseline;  // its arguments
};

/// The last figure that the baseline prints, or 0 if there is no baseline.
double baseline_speed([[maybe_unused]] const std::string& arguments) {
#ifdef DICELAB_BASELINE_PROGRAM
    const std::string command = fmt::format("'{}' {}", DICELAB_BASELINE_PROGRAM, arguments);
    const std::unique_ptr<FILE, int (*)(FILE*)> output(popen(command.c_str(), "r"), pclose);
    std::string text(BUFSIZ, ' ');
    if (output) text.resize(std::fread(text.data(), 1, text.size(), output.get()));
    return to_real(split(text, ",").back()).value_or(0);
#else
    return 0;
#endif
}

void measure(benchmark::State& state, const Work& work, Isa isa, int threads) {
    Resources resources;
    const Job job{prepare(work.lineup, resources).matchup, {}, {0, work.sets * threads / (isa.is_scalar() ? 10 : 1)}};
    double games = 0;
    const auto start = std::chrono::steady_clock::now();
    with_threads(threads, [&] {
        while (state.KeepRunning()) games += static_cast<double>(play_all({job}, isa).front().tally.games.sum);
    });
    const double speed = games / std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    state.counters["games_per_second"] = speed;
    if (const double baseline = baseline_speed(work.baseline); baseline > 0)
        state.counters["x_baseline"] = speed / baseline;
}

void register_all() {
    const std::string race = "run-for-it 10 15 500000";
    const std::string board = "gioul spread rear 20000";
    const std::vector<Work> all{
        {{"run-for-it", {"threshold:10", "threshold:15"}}, 20'000'000, race},
        {{"run-for-it", {"optimal", "threshold:15"}}, 12'000'000, race},
        {{"run-for-it", {"optimal", "optimal"}}, 10'000'000, race},
        {{"pig", {"threshold:20", "threshold:20"}}, 3'000'000, race},
        {{"gioul", {"tuned", "spread"}}, 30'000, board},
        {{"gioul", {"spread", "rear"}}, 400'000, board},
        {{"gioul", {"random", "random"}}, 300'000, "gioul random random 20000"},
    };
    for (const Work& work : all) {
        const auto add = [&](Isa isa, int threads) {
            const std::string name = fmt::format("{} {}/{}/threads:{}", work.lineup.game,
                                                 join(work.lineup.strategies, " "), isa.name(), threads);
            benchmark::RegisterBenchmark(name.c_str(), measure, work, isa, threads)
                ->Iterations(1)
                ->UseRealTime()
                ->Unit(benchmark::kMillisecond);
        };
        for (const Isa isa : Isa::available()) add(isa, 1);
        add(Isa::best(), 2);
    }
}

}  // namespace
}  // namespace dicelab

int main(int argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
    dicelab::register_all();
    dicelab::register_random_bits();
    benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
}
