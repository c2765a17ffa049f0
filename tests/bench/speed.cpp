// Games a second through the whole runner, tallies included, and as a multiple of the baseline in the same run.
#include <benchmark/benchmark.h>

#include <chrono>
#include <cstdio>
#include <memory>

#include "base/text.h"
#include "sim/runner.h"
#include "tests/support/matchups.h"

namespace dicelab {

void register_random_bits();

namespace {

struct Baseline {
    const char* program;  // null if it was not built
    std::string arguments;
};

struct Work {
    Lineup lineup;
    std::uint64_t sets;  // in one iteration on a vector target
    Baseline baseline;
};

#ifndef DICELAB_PLAIN_BASELINE
#define DICELAB_PLAIN_BASELINE nullptr
#endif
#ifndef DICELAB_BOARDS_BASELINE
#define DICELAB_BOARDS_BASELINE nullptr
#endif
#ifndef DICELAB_FARKLE_BASELINE
#define DICELAB_FARKLE_BASELINE nullptr
#endif

/// The last figure that the baseline prints, or 0 if there is no baseline.
double baseline_speed(const Baseline& baseline) {
    if (baseline.program == nullptr) return 0;
    const std::string command = fmt::format("'{}' {}", baseline.program, baseline.arguments);
    const std::unique_ptr<FILE, int (*)(FILE*)> output(popen(command.c_str(), "r"), pclose);
    std::string text(BUFSIZ, ' ');
    if (output) text.resize(std::fread(text.data(), 1, text.size(), output.get()));
    return to_real(split(text, ",").back()).value_or(0);
}

/// From the words of a lineup to its first game, or to its exact values, with nothing cached.
void measure_start(benchmark::State& state, const Lineup& lineup, bool solves) {
    setenv("DICELAB_CACHE", "off", 1);
    with_threads(1, [&] {
        while (state.KeepRunning()) {
            const Prepared game = prepared(lineup);
            solves ? void(solve_matchup(game, First::rotate))
                   : void(play_all({{game.matchup, {}, {0, 1}}}, Isa::best()));
        }
    });
}

void measure_preparing(benchmark::State& state, int threads) {
    with_threads(threads, [&] {
        while (state.KeepRunning()) {
            Resources resources;
            prepare({"pig", {"stop-if:points >= 21 - lead / 8 and max(score, opponent) < 71", "threshold:20"}},
                    resources);
        }
    });
}

void measure(benchmark::State& state, const Work& work, Isa isa, int threads) {
    static Resources resources;  // so that a game is solved once
    const Job job{prepare(work.lineup, resources).matchup, {}, {0, work.sets * threads / (isa.is_scalar() ? 10 : 1)}};
    play_block(job, {0, 1}, isa);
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
    const Baseline race{DICELAB_PLAIN_BASELINE, "run-for-it 10 15 500000"};
    const Baseline board{DICELAB_PLAIN_BASELINE, "gioul spread rear 20000"};
    const Baseline farkle{DICELAB_FARKLE_BASELINE, "300 350 200000"};
    const std::vector<Work> all{
        {{"run-for-it", {"threshold:10", "threshold:15"}}, 20'000'000, race},
        {{"run-for-it", {"optimal", "threshold:15"}}, 12'000'000, race},
        {{"run-for-it", {"optimal", "optimal"}}, 10'000'000, race},
        {{"run-for-it", {"optimal", "optimal", "optimal", "optimal"}}, 2'000'000, race},
        {{"pig", {"threshold:20", "threshold:20"}}, 3'000'000, race},
        {{"pig", {"optimal", "optimal"}}, 1'500'000, race},
        {{"gioul", {"tuned", "spread"}}, 60'000, board},
        {{"gioul", {"maximize:10*points_held + 3*blocked_steps - stacking*passing", "spread"}}, 60'000, board},
        // The four features that cost most, and the slowest functions.
        {{"gioul", {"maximize:trapped*log(1+mobility) + exp(blocked_numbers) - squared_pips^0.5", "spread"}},
         30'000,
         board},
        // The same functions, of operands with too many values for a table.
        {{"gioul",
          {"maximize:log(1 + squared_pips*trapped + mobility) + exp(-squared_pips*mobility/9000)"
           " - (squared_pips + blocked_numbers*mobility)^0.7",
           "spread"}},
         15'000,
         board},
        {{"gioul", {"spread", "random"}, {"ladder-play=most"}}, 10'000, board},
        {{"gioul", {"spread", "rear"}}, 400'000, board},
        {{"gioul", {"random", "random"}}, 300'000, {DICELAB_PLAIN_BASELINE, "gioul random random 20000"}},
        {{"farkle", {"threshold:300", "threshold:350"}}, 3'000'000, farkle},
        {{"farkle", {"threshold:300", "threshold:350"}, {"ending=last-turn"}}, 3'000'000, farkle},
        {{"farkle", {"threshold:300", "threshold:350"}, {"rounds=10"}}, 3'000'000, farkle},
        {{"farkle",
          {"maximize:stops ? points : (1 - bust_chance) * points + max(120, 150 * dice - 400) * (1 - lead / 10000)",
           "threshold:300"}},
         1'000'000,
         farkle},
        {{"farkle", {"optimal", "optimal"}}, 1'500'000, farkle},
        {{"run-for-it", {"threshold:10", "threshold:15"}, {"dice=7"}}, 10'000'000, race},
        {{"ur", {"random", "random"}}, 30'000, {DICELAB_BOARDS_BASELINE, "ur 100000"}},
        {{"cant-stop", {"random", "random"}}, 30'000, {DICELAB_BOARDS_BASELINE, "cant-stop 100000"}},
        {{"yahtzee", {"optimal"}}, 5'000, {}},
    };
    for (const Work& work : all) {
        const auto add = [&](Isa isa, int threads) {
            const std::string name =
                fmt::format("{} {}{}/{}/threads:{}", work.lineup.game, join(work.lineup.strategies, " "),
                            work.lineup.rules.empty() ? "" : " " + work.lineup.rules[0], isa.name(), threads);
            benchmark::RegisterBenchmark(name.c_str(), measure, work, isa, threads)
                ->Iterations(1)
                ->UseRealTime()
                ->Unit(benchmark::kMillisecond);
        };
        for (const Isa isa : Isa::available()) add(isa, 1);
        add(Isa::best(), 2);
    }
    for (const int threads : {1, 2}) {
        benchmark::RegisterBenchmark(fmt::format("prepare pig stop-if/threads:{}", threads).c_str(), measure_preparing,
                                     threads)
            ->UseRealTime()
            ->Unit(benchmark::kMillisecond);
    }
    const auto add_start = [](const std::string& name, const Lineup& lineup, bool solves) {
        benchmark::RegisterBenchmark(name.c_str(), measure_start, lineup, solves)
            ->Iterations(1)
            ->Unit(benchmark::kSecond);
    };
    for (const std::string game : {"farkle", "zombie-dice", "martian-dice"})
        add_start("start " + game, {game, {"threshold:4", "threshold:5"}}, false);
    for (const std::string game : {"farkle", "zombie-dice"})
        add_start("solve " + game, {game, {"optimal", "optimal"}}, true);
    for (const std::string game : {"yahtzee", "cant-stop", "ur", "zilch", "chutes-and-ladders", "pickomino"})
        add_start("start " + game, {game, {"random", "random"}}, false);
    add_start("solve yahtzee for 1", {"yahtzee", {"optimal"}}, true);
    add_start("solve ur pieces=4", {"ur", {"optimal", "optimal"}, {"pieces=4"}}, true);
    for (const int players : {2, 4, 5}) {
        add_start(fmt::format("solve run-for-it for {}", players),
                  {"run-for-it", std::vector<std::string>(players, "optimal")}, true);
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
