// In generated games with a sheet and a board, running every move in Lua, the remembered answers, stepping a state and
// the solver must all agree.
#include <gtest/gtest.h>

#include <bit>
#include <deque>
#include <map>
#include <random>

#include "base/parallel.h"
#include "base/text.h"
#include "strategies/turn/definition.h"
#include "strategies/turn/variant.h"
#include "tests/support/matchups.h"

namespace dicelab {
namespace {

/// Every number stays from 0 to 2, and a plain stop that gains is always on offer, so the game is small and can end.
std::string generate_sheet_game(std::mt19937& random) {
    const auto one_of = [&](const std::vector<std::string>& all) { return all[random() % all.size()]; };
    const std::vector<std::string> numbers{"me.a", "me.r[1]", "me.r[face % 2 + 1]", "them.a", "board.b"};
    const std::string ending =
        one_of({"target = 3", "target = 3, ending = 'last-turn', ties = 'share'", "rounds = 2, ties = 'earlier'",
                "target = 3, overshoot = 'bust'", "rounds = 2, ending = 'finish'",
                "rounds = 2, winner = 'lowest', ties = 'share', least_bank = 1"});
    std::string moves;
    for (int move = 0; move < 3; ++move) {
        const std::string guard = one_of(numbers);
        const std::string changed = one_of(numbers);
        const std::string source = one_of({"me.a", "board.b", "me.seat", "face", "me.score"});
        const std::string answer =
            one_of({"stop{ gain = 1 }", "stop{ gain = me.a }", "bust{ penalty = 1 }",
                    "turn.n < 2 and go_on{ n = turn.n + 1, gain = 1 }",
                    ending.find("finish") == std::string::npos ? "stop{}" : "finish{ gain = 1 }"});
        moves += fmt::format(
            "{}('m{}', function(me, others, board) local them = others[1] or me; if {} == {} then return end; {} = ({} "
            "+ 1) % 3; return {} end),\n",
            move == 2 ? "otherwise" : "move", move, guard, random() % 3, changed, source, answer);
    }
    return fmt::format(R"(rules{{ {} }} sheet{{ a = 0, r = row(2) }} board{{ b = 1 }} opening = {{ n = 0 }}
function dice() return 2 * die{{ 1, 2 }} end
function choices(turn, roll)
  local face = roll:sum()
  return {{ {} face == 3 and stop{{ gain = 1 }}, face == 2 and turn.n == 0 and go_on{{ n = 1, keep = {{ 1 }} }} }}
end)",
                       ending, moves);
}

/// No generated move reads the round, and in a race it rises without end.
std::string key_without_round(const turn::State& state) {
    const turn::Standing& standing = state.standing();
    const turn::Turn& turn = state.current_turn();
    return fmt::format("{} {} {} {} {} {} {} {} {} {}", state.text(),
                       state.rules().is_race() ? standing.seat : standing.clock, standing.is_last_turn,
                       standing.to_follow, standing.contenders, standing.is_over, turn.node(), turn.points(),
                       turn.awaits_choice(), state.roll_text());
}

/// Finds the worth of best play to the starter, by value iteration over every state that stepping can reach.
double best_by_stepping(const turn::State& start) {
    struct Vertex {
        turn::State state;
        std::vector<std::size_t> later{};
    };
    std::deque<Vertex> all{{start}};
    std::map<std::string, std::size_t> known{{key_without_round(start), 0}};
    for (std::size_t next = 0; next < all.size(); ++next) {
        for (std::size_t move = 0; move < all[next].state.move_count(); ++move) {
            turn::State later = all[next].state;
            later.apply(move);
            const auto [found, is_new] = known.try_emplace(key_without_round(later), all.size());
            if (is_new) all.push_back({later});
            all[next].later.push_back(found->second);
        }
    }
    std::vector<double> worths(all.size());
    for (double change = 1; change > 1e-13;) {
        change = 0;
        for (std::size_t place = all.size(); place-- > 0;) {
            const auto& [state, later] = all[place];
            const std::uint32_t winners = state.standing().contenders;
            double worth = later.empty() ? (winners & 1) / static_cast<double>(std::popcount(winners)) : 0;
            for (std::size_t move = 0; move < later.size(); ++move) {
                const double one = worths[later[move]];
                if (state.next() == State::Next::roll) {
                    worth += state.current_turn().pool().chance(move) * one;
                } else if (move == 0 || (state.seat() == 0 ? one > worth : one < worth)) {
                    worth = one;
                }
            }
            change = std::max(change, std::abs(std::exchange(worths[place], worth) - worth));
        }
    }
    return worths[0];
}

class GeneratedSheets : public testing::TestWithParam<unsigned> {
  protected:
    std::shared_ptr<const turn::Variant> variant(int players) {
        return std::dynamic_pointer_cast<const turn::Variant>(game.set_up({"made.lua", {}}, players, resources));
    }

    std::mt19937 random{GetParam()};
    std::string text = generate_sheet_game(random);
    Game game = turn::game_of_file("made.lua", text);
    Resources resources;
};

TEST_P(GeneratedSheets, RememberedAnswersAreThoseOfLua) {
    const auto three = variant(3);
    const turn::Rules& rules = *three->rules();
    const auto forgetful = rules.lasting->make_referee(3, 0);
    const auto cramped = rules.lasting->make_referee(3, 2000);
    int compared = 0;
    turn::play_at_random(three->first_state(0), 600, [&](const turn::State& state) {
        const std::span<const int> numbers = state.sheets().numbers();
        for (std::int32_t move = 0; std::cmp_less(move, rules.graph->moves.size()); ++move, ++compared) {
            const turn::Answer fresh = forgetful->move(move, numbers);
            ASSERT_EQ(rules.lasting->referee(3).move(move, numbers), fresh) << text;
            ASSERT_EQ(cramped->move(move, numbers), fresh) << text;
            ASSERT_FALSE(rules.lasting->referee(3).is_refused(move, numbers) && fresh.is_allowed) << text;
        }
    });
    EXPECT_GT(compared, 1000);
}

TEST_P(GeneratedSheets, TheSolverAgreesWithStepping) {
    const auto solve_on = [&](int threads) {
        Resources own;
        ExactResult result;
        with_threads(threads, [&] {
            result = solve_matchup(game.prepare({"made.lua", {"optimal", "optimal"}}, own), First::listed);
        });
        return std::tuple(result.players[0].win_rate, result.players[0].mean_points, result.mean_turns);
    };
    const auto alone = solve_on(1);
    EXPECT_NEAR(std::get<0>(alone), best_by_stepping(variant(2)->first_state(0)), 1e-9) << text;
    EXPECT_EQ(solve_on(3), alone) << text;
}

INSTANTIATE_TEST_SUITE_P(Seeds, GeneratedSheets, testing::Range(0U, 24U));

}  // namespace
}  // namespace dicelab
