#include "analysis/stored_runs/answers.h"

#include <algorithm>

#include "base/supervision.h"
#include "base/text.h"
#include "sim/sets.h"
#include "strategies/registry.h"

namespace dicelab {
namespace {

using OwnAnswers = Answers::mapped_type;

/// This is thrown to end the games once enough has been heard.
struct HeardEnough {};

/// Returns a table of copies of each bot or plugin, under the rules of the first matchup in which it sits.
std::map<std::string, Lineup> tables_of_outsiders(const Plan& plan, Resources& resources) {
    std::map<std::string, Lineup> tables;
    const auto game = open_game(plan.matchups[0].lineup.game, resources);
    for (const MatchupPlan& matchup : plan.matchups) {
        for (const std::string& strategy : matchup.lineup.strategies) {
            const Entrant entrant = game->parse_strategy(strategy, resources.guests);
            const std::string& kind = game->kinds()[entrant.kind].name;
            if (!kind.starts_with("bot:") && !kind.starts_with("plugin:")) continue;
            const auto [table, is_new] = tables.try_emplace(entrant.text, matchup.lineup);
            if (is_new) std::fill(table->second.strategies.begin(), table->second.strategies.end(), strategy);
        }
    }
    return tables;
}

/// `resources` is a copy, so that the strategy ends with this call.
OwnAnswers hear_answers(const Lineup& table, std::uint64_t seed, std::size_t wanted, Resources resources) {
    constexpr std::uint64_t kMostGamesHeard = 1000;
    OwnAnswers answers;
    std::size_t heard = 0;
    resources.bots.on_answer = [&](const std::string& question, int answer) {
        answers.emplace(digest(question), answer);
        if (++heard == wanted) throw HeardEnough();
    };
    try {
        tally_sets(*prepare(table, resources).matchup, {seed, First::listed}, {0, kMostGamesHeard}, Isa::scalar());
    } catch (const HeardEnough&) {
        // This is the usual way out.
    } catch (const RunError&) {
        // The study reports a fault if its own games meet it.
    }
    return answers;
}

}  // namespace

Answers sample_answers(const Plan& plan, Resources& resources) {
    constexpr std::size_t kAnswersInAll = 5000;
    constexpr std::size_t kFewestOfEach = 30;
    constexpr std::size_t kMostOfEach = 500;
    const std::map<std::string, Lineup> tables = tables_of_outsiders(plan, resources);
    Answers answers;
    Resources apart = resources;
    apart.cache.clear();
    Phase phase("asking the bots", static_cast<double>(tables.size()));
    for (const auto& [strategy, table] : tables) {
        phase.at(static_cast<double>(answers.size()));
        // This reads the game once for all the copies.
        prepare({table.game, std::vector<std::string>(table.strategies.size(), "random"), table.rules, table.from,
                 table.turn},
                apart);
        const std::size_t wanted = std::clamp(kAnswersInAll / tables.size(), kFewestOfEach, kMostOfEach);
        OwnAnswers& own = answers[strategy] = hear_answers(table, plan.schedule.seed, wanted, apart);
        if (own == hear_answers(table, plan.schedule.seed, wanted, apart)) continue;
        own.clear();
        resources.warnings.add(
            fmt::format("{} answers differently when it is asked twice, so its results do not repeat and a "
                        "change to it cannot be noticed; it should take its random choices from the key seed",
                        quote(strategy)));
    }
    return answers;
}

std::optional<std::string> find_changed_answers(const Answers& stored, const Answers& other) {
    for (const auto& [strategy, before] : stored) {
        const auto now = other.find(strategy);
        if (now == other.end()) continue;
        if (before.empty() != now->second.empty()) return strategy;
        for (const auto& [question, answer] : before) {
            const auto asked = now->second.find(question);
            if (asked != now->second.end() && asked->second != answer) return strategy;
        }
    }
    return std::nullopt;
}

}  // namespace dicelab
