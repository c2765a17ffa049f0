// Every engine of a game must play the very same games.
#include <gtest/gtest.h>

#include "base/text.h"
#include "sim/turn/matchup.h"
#include "tests/support/matchups.h"

namespace dicelab {
namespace {

/// Across the point where the high half of the set number changes, and not a whole number of vectors.
constexpr SetRange kSets{(std::uint64_t{3} << 32) - 150, (std::uint64_t{3} << 32) + 77};

void expect_engines_agree(const Lineup& lineup, const Schedule& schedule = {.seed = 0xFEDCBA9876543210},
                          SetRange sets = kSets) {
    SCOPED_TRACE(lineup.game + " " + join(lineup.strategies, " ") + " " + join(lineup.rules, " "));
    const auto matchup = prepared(lineup).matchup;
    const Tally plain = tally_sets(*matchup, schedule, sets, Isa::scalar());
    for (const Isa isa : Isa::available()) {
        ASSERT_EQ(matchup->kernel(isa) == nullptr, isa.is_scalar());
        EXPECT_TRUE(isa.is_scalar() || tally_sets(*matchup, schedule, sets, isa) == plain) << isa.name();
    }
}

const std::vector<std::string> kHeuristics{"random", "rear", "runner", "spread"};

TEST(Engines, AgreeOnEveryPairOfGioulStrategies) {
    for (const auto& first : kHeuristics) {
        for (const auto& second : kHeuristics) expect_engines_agree({"gioul", {first, second}}, {}, {0, 1100});
    }
}

TEST(Engines, AgreeUnderEveryGioulVariant) {
    std::size_t turn = 0;
    for (const char* pass : {"pass=all", "pass=doubles", "pass=started-ladders", "pass=none"}) {
        for (const char* receiver : {"receiver=stops", "receiver=skips"}) {
            for (const char* doubles : {"doubles=ladder", "doubles=plain", "ladder-after=3"}) {
                for (const char* direction : {"direction=opposite", "direction=same"}) {
                    for (const char* checkers : {"checkers=15", "checkers=3", "checkers=1"}) {
                        ++turn;
                        expect_engines_agree({"gioul",
                                              {kHeuristics[turn % 4], kHeuristics[turn / 5 % 4]},
                                              {pass, receiver, doubles, direction, checkers}});
                    }
                }
            }
        }
    }
}

TEST(Engines, AgreeWhereBearingOffIsBlocked) {
    for (const char* from : {"8 6 5:2/24:3 23:2 22 21", "7 3/24 23 21 20 19", "6:2 4/24:4 23:4 22:4 20", "1/1"}) {
        expect_engines_agree({"gioul", {"random", "runner"}, {}, from}, {.first = First::listed}, {0, 3000});
    }
}

TEST(Engines, AgreeOnRunForItWithAnyNumberOfPlayers) {
    for (int players = 2; players <= kMostPlayers; ++players) {
        Lineup lineup{"run-for-it", {}};
        for (int seat = 0; seat < players; ++seat) {
            lineup.strategies.push_back((seat + players) % 5 == 0 ? "random"
                                                                  : fmt::format("threshold:{}", 5 * (seat % 8)));
        }
        expect_engines_agree(lineup);
    }
}

TEST(Engines, AgreeUnderEveryRunForItVariant) {
    for (const char* retry : {"retry=always", "retry=once", "retry=never"}) {
        for (const char* target : {"target=1", "target=52", "target=100", "target=1300"}) {
            expect_engines_agree({"run-for-it", {"threshold:15", "random"}, {retry, target}}, {}, {0, 2000});
        }
    }
    expect_engines_agree({"run-for-it", {"threshold:30", "threshold:30"}, {"target=100000"}}, {}, {0, 20});
    expect_engines_agree({"run-for-it", {"threshold:20", "random", "threshold:5"}, {}, "33,61,99"},
                         {.first = First::listed});
}

TEST(Engines, AgreeOnTables) {
    expect_engines_agree({"run-for-it", {"optimal", "threshold:15"}}, {}, {0, 3000});
    expect_engines_agree({"run-for-it", {"optimal", "random", "optimal"}, {"target=52"}, "3,0,21"},
                         {.first = First::listed});
    expect_engines_agree({"run-for-it", {"optimal", "optimal", "random", "optimal"}, {"target=40"}});
    expect_engines_agree({"run-for-it", {"optimal", "optimal"}, {"target=1400"}});
    expect_engines_agree(
        {"run-for-it",
         {"stop-if:lead > 0 or run == 2", "stop-if:points > 10", "random", "stop-if:points >= need / 8"}});
}

/// A need of 127 dice is the last that fits a byte.
TEST(Engines, AgreeAtTheLimitOfNarrowLanes) {
    for (const char* target : {"target=635", "target=636"}) {
        expect_engines_agree({"run-for-it", {"threshold:30", "random"}, {target}}, {}, {0, 1100});
        expect_engines_agree({"run-for-it", {"stop-if:points > 10 - lead / 20", "threshold:15"}, {target}});
    }
}

/// Shuffles search up to 512 positions. Beyond 16 bits, one digit or several are added in wide lanes.
TEST(Engines, AgreeOnEverySizeOfTable) {
    for (const char* target : {"target=5", "target=110", "target=115", "target=890", "target=895"})
        expect_engines_agree({"run-for-it", {"stop-if:points > 10 - lead / 4", "threshold:15"}, {target}});
    for (const char* target : {"target=40", "target=45", "target=160"})
        expect_engines_agree({"run-for-it", {"optimal", "random", "optimal"}, {target}});
    expect_engines_agree({"run-for-it", {"optimal", "optimal", "optimal", "optimal"}, {"target=70"}}, {}, {0, 1100});
}

TEST(Engines, AgreeOnPig) {
    for (const char* target : {"target=1", "target=9", "target=100", "target=1000"})
        expect_engines_agree({"pig", {"threshold:20", "random", "threshold:0"}, {target}});
    // Turns that take several Philox calls.
    expect_engines_agree({"pig", {"threshold:200", "threshold:200"}, {"target=140"}}, {}, {0, 20});
    expect_engines_agree({"pig", {"optimal", "threshold:25"}, {"target=65"}}, {.paired = false}, {0, 1100});
    expect_engines_agree({"pig", {"optimal", "random", "optimal"}, {"target=17"}, "3,0,11"}, {.first = First::listed});
    expect_engines_agree(
        {"pig", {"stop-if:points == 12 or points > 40", "stop-if:points > 9 - lead / 3", "random"}, {"target=57"}},
        {.first = First::rolled});
}

/// The plain engine shares `tally_batch` with the kernels, so the games are also added up one by one.
TEST(Engines, TallyTheTurnsOfShortAndLongGames) {
    for (const char* target : {"target=100", "target=60000", "target=100000"}) {
        const auto matchup = prepared({"run-for-it", std::vector<std::string>(3, "threshold:15"), {target}}).matchup;
        std::array<Wide, 3> own_turns{};
        const Tally tally = tally_sets(*matchup, {}, {0, 11}, Isa::best(), [&](const GameRecord& game) {
            for (std::uint32_t turn = 0; turn < game.outcome.turns; ++turn) ++own_turns[(game.starter + turn) % 3];
        });
        for (int seat = 0; seat < 3; ++seat) EXPECT_TRUE(tally.players[seat].turns == own_turns[seat]) << target;
        EXPECT_TRUE(tally.turns.sum == own_turns[0] + own_turns[1] + own_turns[2]) << target;
    }
}

TEST(Engines, AgreeOnGameFiles) {
    expect_engines_agree({"hog", {"optimal"}, {"target=30"}});
    expect_engines_agree({"two-dice-pig", {"optimal", "threshold:15"}, {"target=25"}});
    expect_engines_agree(
        {"pig", {"stop-if:points > 9 - lead / 3", "random", "threshold:9"}, {"target=30", "ending=round"}});
    expect_engines_agree({"run-for-it", {"threshold:10", "random"}, {"rounds=4", "first-bank=15"}, "33,0", 2},
                         {.first = First::listed});
    expect_engines_agree(
        {"run-for-it", std::vector<std::string>(kMostPlayers, "threshold:15"), {"ending=last-turn", "ties=share"}});
}

TEST(Engines, AgreeOnLastTurns) {
    for (const char* ending : {"ending=round", "ending=last-turn", "rounds=1", "rounds=3"}) {
        for (const char* ties : {"ties=play-on", "ties=share", "ties=earlier"}) {
            expect_engines_agree({"pig", {"threshold:6", "threshold:9"}, {"target=12", ending, ties}});
            expect_engines_agree({"two-dice-pig",
                                  {"threshold:8", "random", "stop-if:points > 7 - lead / 3", "maximize:stops"},
                                  {"target=15", ending, ties, "first-bank=9"}});
        }
        expect_engines_agree({"pig", {"threshold:6"}, {"target=12", ending}});
    }
    expect_engines_agree(
        {"pig", {"maximize:stops * (points - opponent - 3)", "random", "random"}, {"rounds=3", "winner=lowest"}});
    expect_engines_agree({"pig", {"optimal", "threshold:9"}, {"target=20", "ending=last-turn"}});
    const Schedule listed{.first = First::listed};
    const std::vector<std::string> three{"threshold:6", "random", "threshold:9"};
    expect_engines_agree({"pig", three, {"target=12", "ending=last-turn"}, "5,9,14"}, listed);
    expect_engines_agree({"pig", three, {"target=12", "ending=round"}, "5,9,3", 5}, listed);
    expect_engines_agree({"pig", three, {"target=12", "ending=round"}, "5,9,13", 2}, listed);
    expect_engines_agree({"pig", three, {"rounds=2"}, "5,9,3", 5}, listed);
}

TEST(Engines, AgreeOnRolledTurns) {
    const std::string by_lead = "maximize:stops ? points : (1 - bust_chance) * points + 60 * dice - lead / 20";
    const std::vector<std::string> strategies{by_lead + " + 200 * last_turn",
                                              "stop-if:points + score / 9 > 300 + opponent / 8",
                                              by_lead + " - 9 * round_number"};
    for (const char* rule : {"ending=at-once", "ending=last-turn", "rounds=6", "overshoot=bust", "first-bank=500"}) {
        const Lineup lineup{"farkle", strategies, {"target=4000", rule}};
        const auto matchup = std::dynamic_pointer_cast<const turn::Matchup>(prepared(lineup).matchup);
        for (const auto& player : matchup->all_players()) ASSERT_FALSE(player->is_drawn()) << rule;
        expect_engines_agree(lineup);
    }
    expect_engines_agree({"farkle", {"random", by_lead}, {"three-ones=333", "ending=round"}, "7,0"}, {}, {0, 1100});
    expect_engines_agree({"two-dice-pig", {"stop-if:points > 20 - lead / 9", "threshold:9"}, {"target=600"}}, {},
                         {0, 40});
}

TEST(Engines, AgreeUnderEverySchedule) {
    for (const First first : {First::rotate, First::listed, First::rolled}) {
        for (const bool paired : {true, false}) {
            expect_engines_agree({"run-for-it", {"threshold:10", "random", "threshold:20"}}, {7, first, paired});
            for (const int match_to : {0, 3})
                expect_engines_agree({"gul-bara", {"random", "spread"}}, {7, first, paired, match_to});
        }
    }
}

}  // namespace
}  // namespace dicelab
