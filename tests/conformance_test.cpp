// What every registered game owes, with every kind of strategy that it has.
#include <dicelab/dicelab.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include "analysis/estimates.h"
#include "analysis/review/played_review.h"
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
    const std::map<std::string, std::vector<std::string>> small{
        {"run-for-it", {"target=60"}},
        {"pig", {"target=30"}},
        {"cant-stop", {"sides=2", "shortest=2", "target=2"}},
        {"chutes-and-ladders", {}},
        {"pickomino", {"tiles=2", "dice=2", "lowest=7"}},
        {"ur", {"pieces=2"}},
        {"yahtzee", {"rounds=1", "upper-bonus=0", "joker=none"}},
        {"zilch", {"target=400"}},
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
    const bool is_turn_game = !find_game(subject.game).info().source.empty();
    if (name == "expert" && is_turn_game) return "expert:effort=0.01";
    if (kind.name.size() == name.size() || kind.name[name.size()] == '[') return name;
    if (name == "maximize" && is_turn_game) return "maximize:gain + stops * (points - 9) - lead / 8";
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

/// Steps a game with the matchup's dice and strategies, and checks each state on the way. Returns its replay.
Replay step_through(const Variant& variant, const Matchup& matchup, const Entry& entry) {
    const auto state = variant.begin(entry.starter);
    Replay replay = state->begin_replay();
    while (state->next() != State::Next::nothing) {
        EXPECT_TRUE(state->begins_turn());
        const auto turn_start = state->copy();
        Moves of_turn;
        while (state->turn() == turn_start->turn()) {
            double chances = 0;
            for (std::size_t move = 0; move < state->move_count(); ++move) chances += state->move(move).chance;
            EXPECT_NEAR(chances, state->next() == State::Next::roll ? 1 : 0, 1e-12);
            const std::string key = state->key();
            state->copy()->apply(state->move_count() - 1);
            EXPECT_EQ(state->key(), key);
            const Moves moves = matchup.next_moves(*state, entry.key);
            if (state->next() == State::Next::choice && !state->is_stuck()) {
                EXPECT_EQ(state->after(state->read_play(state->write_play(moves)))->key(), state->after(moves)->key());
            }
            of_turn.insert(of_turn.end(), moves.begin(), moves.end());
            state->apply_all(moves);
        }
        turn_start->add_turn(replay, of_turn);
        EXPECT_EQ(replay.turns.back().position, state->text());
    }
    replay.outcome = state->outcome();
    return replay;
}

class Conformance : public testing::TestWithParam<Subject> {
  protected:
    /// Each kind against `random`, which every game has.
    template <class Check>
    void for_each_kind(Check check) {
        const Subject& subject = GetParam();
        for (const HelpEntry& kind : find_game(subject.game).kinds()) {
            const bool needs_highest = kind.name.starts_with("threshold") || kind.name.starts_with("stop-if");
            // One of these has no choices, and so no policy. That of the other is long even for a single round.
            if (kind.name.starts_with("table") && (subject.game == "chutes-and-ladders" || subject.game == "yahtzee"))
                continue;
            // The network of a turn game plays as its expert does, which tests/cli checks.
            if (kind.name.starts_with("network") && family() == "turn") continue;
            if (is_outsider(kind) || (needs_highest && subject.game == "threes")) continue;
            SCOPED_TRACE(kind.name);
            check(prepared({subject.game, {example_of(kind, subject), "random"}, subject.rules}));
        }
    }

    static std::string_view family() { return find_game(GetParam().game).info().family; }

    const Schedule schedule{.seed = 0x123456789ABCDEF};
};

TEST_P(Conformance, EnginesAgree) {
    for_each_kind([&](const Prepared& game) {
        const Tally plain = tally_sets(*game.matchup, schedule, {5, 150}, Isa::scalar());
        for (const Isa isa : Isa::available())
            EXPECT_TRUE(tally_sets(*game.matchup, schedule, {5, 150}, isa) == plain) << isa.name();
    });
}

/// A replay and a stepped game are both read back as records, which takes a state through each of their moves.
TEST_P(Conformance, ReplaysAndRecordsGiveTheCountedGames) {
    Resources resources;
    const auto variant = variant_of({GetParam().game, {"random", "random"}, GetParam().rules});
    const auto evaluator = variant->best_evaluator({}, resources);
    const auto outcome_of_record = [&](const Replay& replay, const Prepared& game) {
        RecordJudge judge(*variant, *evaluator);
        analysis_of(family()).read_record(record_of({&replay, 1}, game.facts.labels), judge);
        return judge.state().outcome();
    };
    for_each_kind([&](const Prepared& game) {
        const Matchup& matchup = *game.matchup;
        tally_sets(matchup, schedule, {0, 15}, Isa::best(), [&](const GameRecord& counted) {
            const Entry entry = schedule.entry(counted.index, matchup.players());
            const Replay replay = matchup.replay(entry.key, entry.starter, std::nullopt, {});
            expect_same(replay.outcome.value(), counted.outcome);
            expect_same(outcome_of_record(replay, game), counted.outcome);
            const Replay stepped = step_through(*variant, matchup, entry);
            expect_same(outcome_of_record(stepped, game), stepped.outcome.value());
        });
    });
}

/// The evaluator of a solved game is exact, so it finds no fault with `optimal`, and some with `random`.
TEST_P(Conformance, TheBestEvaluatorAgreesWithBestPlay) {
    Resources resources;
    const auto review_of = [&](const std::string& strategy) {
        const Lineup lineup{GetParam().game, {strategy, "optimal"}, GetParam().rules};
        const auto variant = variant_of(lineup);
        const auto evaluator = variant->best_evaluator({}, resources);
        EXPECT_TRUE(evaluator->is_exact());
        const Prepared game = prepare(lineup, resources);
        const Review review = review_by_playing(*variant, *game.matchup, *evaluator, schedule.first,
                                                {.games = 600, .confidence = 0.9999});
        return std::pair(review.all.cost, solve_matchup(game, schedule.first, family()).players[0].win_rate);
    };
    const auto [cost_of_best, wins_of_best] = review_of("optimal");
    EXPECT_EQ(cost_of_best.value, 0);
    const auto [cost, wins] = review_of("random");
    EXPECT_LE(cost.low, wins_of_best - wins + 1e-9);
    EXPECT_GE(cost.high, wins_of_best - wins - 1e-9);
}

TEST_P(Conformance, ExactValuesMatchSimulatedOnes) {
    int solved = 0;
    for_each_kind([&](const Prepared& game) {
        const ExactResult exact = solve_matchup(game, schedule.first, family());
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
