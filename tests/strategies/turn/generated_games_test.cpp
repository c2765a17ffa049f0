// Small games that nobody designed, under every common rule.
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <random>

#include "analysis/estimates.h"
#include "analysis/exact.h"
#include "analysis/turn/exact.h"
#include "analysis/turn/policy_file.h"
#include "base/text.h"
#include "sim/turn/state.h"
#include "strategies/turn/definition.h"
#include "strategies/turn/exact/best_play.h"
#include "strategies/turn/exact/solver.h"
#include "strategies/turn/table_file.h"
#include "tests/support/matchups.h"

namespace dicelab {
namespace {

class Inventor {
  public:
    explicit Inventor(int seed) : bits_(seed) {}

    int between(int least, int most) { return least + static_cast<int>(bits_() % (most - least + 1)); }
    std::string one_of(const std::vector<std::string>& texts) { return texts[bits_() % texts.size()]; }

    /// A face of each die busts, so every turn ends; another always lets the player bank one unit.
    std::string game_file() {
        const int phases = between(1, 3);
        const int unit = between(1, 2);
        const bool has_penalties = between(0, 2) == 0;
        const auto choice = [&]() -> std::string {
            const int kind = between(0, has_penalties ? 7 : 6);
            if (kind < 3) return fmt::format("stop{{ gain = {} }}", unit * between(0, 3));
            if (kind < 7)
                return fmt::format("go_on{{ gain = {}, phase = {} }}", unit * between(0, 2), between(1, phases));
            return fmt::format("bust{{ penalty = {} }}", one_of({"0", std::to_string(unit), "'all'"}));
        };
        std::string table;
        for (int phase = 1; phase <= phases; ++phase) {
            table += fmt::format("{{ {{}}, {{ stop{{ gain = {} }}, {} }}", unit, choice());
            for (int face = 3; face <= 4; ++face) {
                std::vector<std::string> choices(between(1, 3));
                for (std::string& text : choices) text = choice();
                table += ", { " + join(choices, ", ") + " }";
            }
            table += " },\n";
        }
        return fmt::format(
            "opening = {{ phase = 1 }}\nlocal offers = {{\n{}}}\n"
            "function dice(turn) return die({{ 1, 2, 3, 4 }}, {{ 1.5, turn.phase, 1, {} }}) end\n"
            "function choices(turn, roll) return offers[turn.phase][roll[1]] end\n",
            table, between(1, 2));
    }

    std::vector<std::string> rules() {
        std::vector<std::string> chosen{fmt::format("target={}", 2 * between(2, 4)),
                                        one_of({"ties=play-on", "ties=share", "ties=earlier"}),
                                        one_of({"ending=at-once", "ending=at-once", "ending=round", "ending=last-turn",
                                                "rounds=1", "rounds=3", "rounds=2 winner=lowest"})};
        const std::string more = one_of({"", "", "overshoot=bust", "least-bank=2", "first-bank=3"});
        if (!more.empty()) chosen.push_back(more);
        return chosen;
    }

    std::string strategy(bool lowest_wins) {
        if (lowest_wins || between(0, 1) == 0)
            return one_of({"optimal", "random", "maximize:gain + stops * (points - 2)"});
        return one_of(
            {"threshold:3", "optimal:goal=points", "stop-if:points + phase + score / 2 > 4 * bust_chance + 2"});
    }

  private:
    std::mt19937 bits_;
};

/// With dice of its own, rolled one by one.
Outcome step_with_real_dice(const Matchup& any, int starter, std::mt19937& bits) {
    const auto& matchup = dynamic_cast<const turn::Matchup&>(any);
    turn::State state(matchup.rules(), matchup.start(starter), kHighestScore);
    const GameKey key{.seed = bits()};
    while (state.next() != State::Next::nothing) {
        if (state.next() == State::Next::choice) {
            state.apply_all(matchup.next_moves(state, key));
            continue;
        }
        const turn::Pool& pool = state.current_turn().pool();
        std::size_t roll = 0;
        for (double left = static_cast<double>(bits()) * 0x1p-32; roll + 1 < pool.rolls() && left >= pool.chance(roll);
             ++roll)
            left -= pool.chance(roll);
        state.apply(roll);
    }
    return state.outcome();
}

class Mean {
  public:
    void add(double value) {
        ++count_;
        sum_ += value;
        squares_ += value * value;
    }

    void expect_near(double exact) const {
        const double mean = sum_ / count_;
        EXPECT_NEAR(mean, exact, 5 * std::sqrt((squares_ / count_ - mean * mean) / count_) + 10 / count_);
    }

  private:
    double count_ = 0;
    double sum_ = 0;
    double squares_ = 0;
};

void expect_real_dice_to_agree(const Matchup& matchup, const ExactResult& exact) {
    std::mt19937 bits(7);
    Mean wins;
    Mean points;
    Mean turns;
    for (int game = 0; game < 600; ++game) {
        const Outcome outcome = step_with_real_dice(matchup, game % matchup.players(), bits);
        wins.add(outcome.tied != 0     ? (outcome.tied & 1) * 1.0 / std::popcount(outcome.tied)
                 : outcome.winner == 0 ? 1
                                       : 0);
        points.add(outcome.points[0]);
        turns.add(outcome.turns);
    }
    wins.expect_near(exact.players[0].win_rate);
    points.expect_near(exact.players[0].mean_points);
    turns.expect_near(exact.mean_turns);
}

void expect_engines_to_agree(const Prepared& game, const ExactResult& exact) {
    const Schedule schedule{.seed = 5};
    const Tally tally = tally_sets(*game.matchup, schedule, {0, 20'000}, Isa::scalar());
    for (const Isa isa : Isa::available())
        EXPECT_TRUE(tally_sets(*game.matchup, schedule, {0, 20'000}, isa) == tally) << isa.name();
    const Estimates estimates(tally, game.facts.scoring, schedule, 1 - 1e-6);
    for (const auto& [estimate, value] : {std::pair(estimates.win_rate(0), exact.players[0].win_rate),
                                          std::pair(estimates.mean_points(0), exact.players[0].mean_points),
                                          std::pair(estimates.mean_turns(), exact.mean_turns)}) {
        EXPECT_LE(estimate.low, value + 1e-9);
        EXPECT_GE(estimate.high, value - 1e-9);
    }
    EXPECT_NEAR(estimates.points_per_turn(0).value_or(0), exact.players[0].points_per_turn.value_or(0), 0.1);
    tally_sets(*game.matchup, schedule, {0, 10}, Isa::best(), [&](const GameRecord& counted) {
        const Entry entry = schedule.entry(counted.index, game.facts.players());
        EXPECT_EQ(game.matchup->replay(entry.key, entry.starter, std::nullopt, {}).outcome.value().points,
                  counted.outcome.points);
    });
}

/// The solver's worths, and the chances that flow forwards, are worked out in different ways.
void expect_best_response_to_be_best(const turn::Matchup& matchup, Resources& resources) {
    const auto& rules = matchup.shared_rules();
    const auto solution = std::make_shared<turn::Solution>(rules, turn::shared_circuit(*rules, resources),
                                                           matchup.start(), matchup.all_players());
    turn::solve(*solution);
    turn::Matchup::Players players = matchup.all_players();
    players[0] =
        std::make_shared<turn::Player>(rules, turn::make_best_play(solution), matchup.players(), rules->graph->unit);
    const double promised = solution->findings.values_at(solution->find(matchup.start()).value())[0];
    EXPECT_GE(promised, turn::exact_result(matchup, First::listed).players[0].win_rate - 1e-8);
    EXPECT_NEAR(turn::exact_result({rules, matchup.start(), players}, First::listed).players[0].win_rate, promised,
                1e-7);
}

class GeneratedGames : public testing::TestWithParam<int> {};

TEST_P(GeneratedGames, TheSolverTheEnginesAndRealDiceAgree) {
    constexpr int kGames = 20;
    int checked = 0;
    for (int seed = kGames * GetParam(); seed < kGames * (GetParam() + 1); ++seed) {
        Inventor inventor(seed);
        const std::string file = inventor.game_file();
        Lineup lineup{"made.lua", {}, inventor.rules()};
        const bool lowest_wins = lineup.rules[2].ends_with("lowest");
        // Three players with penalties would take a minute.
        const int most_players = file.find("penalty") == std::string::npos ? 3 : 2;
        for (int players = std::array{1, 2, 2, 2, most_players}[inventor.between(0, 4)]; players > 0; --players)
            lineup.strategies.push_back(inventor.strategy(lowest_wins));
        SCOPED_TRACE(fmt::format("seed {}: {} with {}\n{}", seed, join(lineup.strategies, " vs "),
                                 join(lineup.rules, " "), file));
        Resources resources;
        Prepared game;
        ExactResult exact;
        try {
            game = turn::game_of_file(lineup.game, file).prepare(lineup, resources);
            exact = solve_matchup(game, First::rotate);
        } catch (const InputError& error) {
            EXPECT_TRUE(std::string(error.what()).find("never end") != std::string::npos ||
                        std::string(error.what()).find("too large") != std::string::npos)
                << error.what();
            continue;
        }
        ++checked;
        expect_engines_to_agree(game, exact);
        expect_real_dice_to_agree(*game.matchup, exact);
        if (lineup.strategies.size() == 2)
            expect_best_response_to_be_best(static_cast<const turn::Matchup&>(*game.matchup), resources);
    }
    EXPECT_GE(checked, kGames / 2);
}

TEST_P(GeneratedGames, APolicyThatIsReadBackPlaysAsOptimal) {
    constexpr int kGames = 25;
    int checked = 0;
    for (int seed = kGames * GetParam(); seed < kGames * (GetParam() + 1); ++seed) {
        Inventor inventor(seed);
        const std::string file = inventor.game_file();
        Lineup lineup{"made.lua", {}, inventor.rules()};
        const int most_players = file.find("penalty") == std::string::npos && seed % 4 == 0 ? 3 : 2;
        lineup.strategies.resize(std::array{1, 2, 2, most_players}[inventor.between(0, 3)], "optimal");
        if (lineup.strategies.size() == 2 && inventor.between(0, 1) == 0)
            lineup.from = fmt::format("{},{}", inventor.between(0, 1), inventor.between(0, 3));
        SCOPED_TRACE(fmt::format("seed {}: {} players from {} with {}\n{}", seed, lineup.strategies.size(),
                                 lineup.from.value_or("the start"), join(lineup.rules, " "), file));
        Resources resources;
        Prepared game;
        ExactResult exact;
        std::string csv;
        try {
            game = turn::game_of_file(lineup.game, file).prepare(lineup, resources);
            exact = solve_matchup(game, First::listed);
            const auto& best = static_cast<const turn::Matchup&>(*game.matchup);
            turn::PolicyFile(turn::shared_solution(best.shared_rules(), best.start(), resources), {})
                .write(RowSink(
                    [&](const Row& row) { csv += (csv.empty() ? row.header() + "\n" : "") + row.cells() + "\n"; }));
        } catch (const InputError& error) {
            EXPECT_THAT(error.what(), testing::ContainsRegex("never end|too large|no player is ever asked"));
            continue;
        }
        ++checked;
        const auto& best = static_cast<const turn::Matchup&>(*game.matchup);
        const auto table = turn::read_table("policy.csv", csv, best.shared_rules(), best.players());
        const turn::Matchup tables(
            best.shared_rules(), best.start(),
            turn::Matchup::Players(best.players(), best.with_first_seat(table).all_players()[0]));
        ExactResult read_back;
        EXPECT_NO_THROW(read_back = turn::exact_result(tables, First::listed));
        if (read_back.players.empty()) continue;
        EXPECT_NEAR(read_back.players[0].win_rate, exact.players[0].win_rate, 1e-9);
        EXPECT_NEAR(read_back.players[0].mean_points, exact.players[0].mean_points, 1e-7);
        EXPECT_NEAR(read_back.mean_turns, exact.mean_turns, 1e-7);
    }
    EXPECT_GE(checked, kGames / 2);
}

INSTANTIATE_TEST_SUITE_P(Seeds, GeneratedGames, testing::Range(0, 6));

}  // namespace

}  // namespace dicelab
