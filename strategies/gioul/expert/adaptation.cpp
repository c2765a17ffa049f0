#include "strategies/gioul/expert/adaptation.h"

#include "base/supervision.h"
#include "strategies/cache_folder.h"
#include "strategies/gioul/expert/learning/learner.h"
#include "strategies/gioul/expert/network_file.h"

namespace dicelab::gioul {
namespace {

/// Work is counted and not timed, so that every machine learns as much. Its unit is about a microsecond of a Zen 3.
constexpr double kWorkOfAdapting = 35e6;
constexpr double kWorkOfRound = 2000;
constexpr double kWorkOfExample = 10;

/// Under `ladder-play=most`, each step of a double needs a search.
constexpr double kWorkOfExampleWithMost = 20;

constexpr int kBeamOfAdapting = 3;

/// Large steps would only blur what the network knows of a game that is much like its own.
double learning_rate(const Rules& rules, const Rules& known) {
    const bool is_alike = rules.ladder == known.ladder && rules.ladder_after == known.ladder_after &&
                          rules.checkers == known.checkers && (rules.pass == Pass::none) == (known.pass == Pass::none);
    return is_alike ? 0.0001 : 0.001;
}

/// Plays a round to see how long the games are.
std::uint64_t affordable_games(TrainingSettings settings, const Parameters& start, double effort, Isa isa) {
    settings.games = kGamesPerRound;
    const auto examples = static_cast<double>(Learner(settings, {start}, isa).learn_round().examples);
    const double work = kWorkOfRound + examples * (settings.rules.plays_most ? kWorkOfExampleWithMost : kWorkOfExample);
    return kGamesPerRound * (1 + static_cast<std::uint64_t>(effort * kWorkOfAdapting / work));
}

std::string adapt(const Network& known, const RuleValues& values, double effort, Isa isa) {
    const Rules rules = make_rules(values);
    const Rules known_rules =
        make_rules(RuleValues(rules.direction == Direction::opposite ? gioul_rule_specs() : gul_bara_rule_specs(), {}));
    const Parameters start = Parameters::from(known.weights);
    TrainingSettings settings{
        .rules = rules, .learning_rate = learning_rate(rules, known_rules), .beam = kBeamOfAdapting};
    settings.games = affordable_games(settings, start, effort, isa);
    Learner learner(settings, {start}, isa);
    for (Phase phase("learning these rules", static_cast<double>(settings.games)); !learner.finished();
         learner.learn_round())
        phase.at(static_cast<double>(learner.state().games));
    return to_bytes(*learner.network(values.text()));
}

}  // namespace

std::shared_ptr<const Network> expert_network(const RuleValues& values, double effort, Resources& resources) {
    auto known = built_in_network(make_rules(values).direction);
    if (known->rules == values.text()) return known;
    const std::string problem = fmt::format("Gioul under {}, by an expert of effort {}", values.text(), effort);
    return resources.cache.once<Network>(problem, [&] {
        std::optional<std::string> bytes = recall_from_cache(problem);
        if (!bytes) keep_in_cache(problem, bytes.emplace(adapt(*known, values, effort, resources.isa)));
        return parse_network("expert", *bytes, true);
    });
}

}  // namespace dicelab::gioul
