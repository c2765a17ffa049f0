// What every registered game owes, with every kind of strategy that it has.
#include <dicelab/dicelab.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include "analysis/estimates.h"
#include "analysis/exact.h"
#include "base/text.h"
#include "sim/state.h"
#include "tests/support/matchups.h"

namespace dicelab {
namespace {

/// A game, with rules that make it small enough to solve.
struct Subject {
    std::string game;
    std::vector<std::string> rules;
};

std::ostream& operator<<(std::ostream& out, const Subject& subject) { return out << subject.game; }

std::vector<Subject> subjects() {
    const std::map<std::string, std::vector<std::string>> small{{"run-for-it", {"target=60"}},
                                                                {"pig", {"target=30"}},
                                                                {"gioul", {"checkers=1"}},
                                                                {"gul-bara", {"checkers=1"}},
                                                                {"farkle", {"target=600", "dice=4"}},
                                                                {"hog", {"target=25", "most-dice=4"}},
                                                                {"martian-dice", {"target=3", "dice=4"}},
                                                                {"shut-the-box", {"ties=share"}},
                                                                {"threes", {"dice=3"}},
                                                                {"two-dice-pig", {"target=30"}},
                                                                {"zombie-dice", {"target=2", "ending=at-once"}}};
    std::vector<Subject> all{{"run-for-it", {"target=40", "dice=7", "ending=round", "retry=once"}},
                             {"pig", {"target=20", "ending=last-turn", "ties=earlier"}}};
    for (const std::string& game : game_names()) all.push_back({game, small.at(game)});
    return all;
}

/// Bots and plugins are programs of their own, which tests/cli holds to the bytes of a strategy from here.
bool is_outsider(const HelpEntry& kind) { return kind.name.starts_with("bot:") || kind.name.starts_with("plugin:"); }

/// A strategy of that kind. A new kind with arguments fails here until it has one.
std::string example_of(const HelpEntry& kind, const Subject& subject) {
    std::string name = kind.name.substr(0, kind.name.find_first_of(":["));
    if (kind.name.size() == name.size() || kind.name[name.size()] == '[') return name;
    if (name == "maximize" && !find_game(subject.game).info().source.empty())
        return "maximize:gain + stops * (points - 9) - bust_chance";
    if (name == "table") {
        const std::string path = testing::TempDir() + fmt::format("policy-{}.csv", getpid());
        api::execute({"solve", subject.game, {}, {{"rule", subject.rules}, {"policy", path}}});
        return "table:" + path;
    }
    const std::map<std::string, std::string> arguments{
        {"threshold:P", "12"},
        {"stop-if:EXPRESSION", "points >= 10 - lead / 4"},
        {"maximize:EXPRESSION", "points_held - stacking"},
        {"network:FILE[,SETTINGS]", DICELAB_SOURCE_DIR "/strategies/gioul/expert/networks/gioul.net"},
        {"linear:FILE", DICELAB_SOURCE_DIR "/docs/examples/weights.csv"}};
    return name + ":" + arguments.at(kind.name);
}

void expect_same(const Outcome& found, const Outcome& counted) {
    EXPECT_EQ(std::tie(found.winner, found.turns, found.points, found.tied),
              std::tie(counted.winner, counted.turns, counted.points, counted.tied));
}

Outcome step_through(const Matchup& matchup, const Entry& entry) {
    const auto state = matchup.begin_game(entry.starter);
    while (state->next() != State::Next::nothing) {
        const std::vector<Move> moves = state->moves();
        double chances = 0;
        for (const Move& move : moves) chances += move.chance;
        EXPECT_NEAR(chances, state->next() == State::Next::roll ? 1 : 0, 1e-12);
        EXPECT_GE(moves.size(), state->next() == State::Next::choice ? 2U : 1U);
        const std::string before = state->text();
        state->copy()->apply(moves.size() - 1);
        EXPECT_EQ(state->text(), before);
        state->apply(state->played_move(entry.key));
    }
    return state->outcome();
}

class Conformance : public testing::TestWithParam<Subject> {
  protected:
    /// Each kind against `random`, which every game has.
    template <class Check>
    void for_each_kind(Check check) {
        const Subject& subject = GetParam();
        for (const HelpEntry& kind : find_game(subject.game).kinds()) {
            const bool needs_highest = kind.name.starts_with("threshold") || kind.name.starts_with("stop-if");
            if (is_outsider(kind) || (needs_highest && subject.game == "threes")) continue;
            SCOPED_TRACE(kind.name);
            check(prepared({subject.game, {example_of(kind, subject), "random"}, subject.rules}));
        }
    }

    const Schedule schedule{.seed = 0x123456789ABCDEF};
};

TEST_P(Conformance, EnginesAgree) {
    for_each_kind([&](const Prepared& game) {
        const Tally plain = tally_sets(*game.matchup, schedule, {5, 150}, Isa::scalar());
        for (const Isa isa : Isa::available())
            EXPECT_TRUE(tally_sets(*game.matchup, schedule, {5, 150}, isa) == plain) << isa.name();
    });
}

TEST_P(Conformance, ReplaysAndStepsGiveTheCountedGames) {
    for_each_kind([&](const Prepared& game) {
        const Matchup& matchup = *game.matchup;
        tally_sets(matchup, schedule, {0, 15}, Isa::best(), [&](const GameRecord& counted) {
            const Entry entry = schedule.entry(counted.index, matchup.players());
            expect_same(matchup.replay(entry.key, entry.starter, std::nullopt).outcome.value(), counted.outcome);
            expect_same(step_through(matchup, entry), counted.outcome);
        });
    });
}

TEST_P(Conformance, ExactValuesMatchSimulatedOnes) {
    int solved = 0;
    for_each_kind([&](const Prepared& game) {
        const ExactResult exact = solve_matchup(game, schedule.first);
        ++solved;
        const Tally tally = tally_sets(*game.matchup, schedule, {0, 4000}, Isa::best());
        const Estimates estimates(tally, game.facts.scoring, schedule, 0.99999);
        const auto expect_within = [](const Estimate& estimate, double value) {
            EXPECT_LE(estimate.low, value);
            EXPECT_GE(estimate.high, value);
        };
        expect_within(estimates.win_rate(0), exact.players[0].win_rate);
        expect_within(estimates.mean_points(1), exact.players[1].mean_points);
        expect_within(estimates.first_mover_win_rate(), exact.first_mover_win_rate);
        expect_within(estimates.mean_turns(), exact.mean_turns);
    });
    EXPECT_GE(solved, 4);
}

INSTANTIATE_TEST_SUITE_P(Games, Conformance, testing::ValuesIn(subjects()), [](const auto& subject) {
    std::string name = fmt::format("{}_{}", subject.param.game, subject.index);
    std::replace(name.begin(), name.end(), '-', '_');
    return name;
});

}  // namespace

}  // namespace dicelab
