#include <dicelab/dicelab.h>
#include <gtest/gtest.h>
#include <atomic>
#include <cmath>
#include <set>
#include <thread>

namespace dicelab::api {
namespace {

const Request kDuel{"run", "run-for-it", {"threshold:10", "threshold:15"}, {{"games", 20'000}}};

Error error_of(const Request& request, const Context& context = {}) {
    try {
        execute(request, context);
    } catch (const Error& error) {
        return error;
    }
    return {Error::Kind::failure, "nothing was thrown"};
}

TEST(Execute, GivesNumbersAsNumbers) {
    const Result result = execute({"sweep",
                                   "run-for-it",
                                   {"threshold:{t}", "optimal"},
                                   {{"vary", "t=5..15:5"}, {"games", 1000}, {"distribution", true}}});
    const Table& table = result.table;
    ASSERT_EQ(table.rows(), 6U);
    EXPECT_EQ(table["win_rate"].type, Column::Type::real);
    EXPECT_EQ(table["wins"].type, Column::Type::integer);
    EXPECT_EQ(table["paired"].type, Column::Type::flag);
    EXPECT_EQ(table["strategy"].text(2), "threshold:10");
    EXPECT_EQ(table["t"].number(2), 10);
    EXPECT_DOUBLE_EQ(table["win_rate"].number(0), table["wins"].number(0) / 1000);
    EXPECT_TRUE(std::isnan(table["double_wins"].number(0)));
    EXPECT_THROW(table["no_such"], std::out_of_range);
    EXPECT_GT(result.others.at("distribution").rows(), 0U);
    EXPECT_NE(result.summary, "");
}

TEST(Execute, HandsLongTablesToTheSink) {
    Request request = kDuel;
    request.options.insert({"games-out", true});
    std::map<std::string, std::size_t> rows;
    const Result result = execute(
        request, {.sink = [&](const std::string& option, const Table& piece) { rows[option] += piece.rows(); }});
    EXPECT_EQ(rows, (std::map<std::string, std::size_t>{{"games-out", 20'000}, {"output", 2}}));
    EXPECT_EQ(result.table.rows(), 0U);
}

TEST(Execute, NamesTheFieldOfAnError) {
    const std::vector<std::pair<Request, std::string>> wrong{
        {{"walk", "pig"}, "command"},
        {{"run", "hen", {"random", "random"}}, "game"},
        {{"run", "pig", {"table:rules.csv", "random"}}, "strategies"},
        {{"run", "pig", {"random", "random"}, {{"rule", "games=3"}}}, "rule"},
        {{"run", "pig", {"random", "random"}, {{"games", "rule"}}}, "games"},
        {{"run", "pig", {"random", "random"}, {{"from", "1,2,3"}}}, "from"},
        {{"run", "pig", {"random", "random"}, {{"colour", true}}}, "colour"}};
    for (const auto& [request, field] : wrong) {
        const Error error = error_of(request);
        EXPECT_EQ(error.kind(), Error::Kind::input) << error.what();
        EXPECT_EQ(error.field(), field) << error.what();
    }
}

TEST(Execute, CancellingOneCallLeavesTheOthersAlone) {
    const Table alone = execute(kDuel, {.threads = 1}).table;
    Request endless = kDuel;
    endless.options.at("games") = "1e15";

    struct Endless {
        std::stop_source stop;
        std::atomic<int> reports{0};
        Error::Kind ending = Error::Kind::failure;
        std::jthread thread;

        void wait_for_more_reports() const {
            for (const int before = reports; reports < before + 2;) std::this_thread::yield();
        }
        void cancel() {
            stop.request_stop();
            thread.join();
        }
    };
    std::array<Endless, 2> calls;
    for (Endless& call : calls) {
        call.thread = std::jthread([&] {
            call.ending =
                error_of(endless,
                         {.threads = 3,
                          .stop = call.stop.get_token(),
                          .on_progress = [&](const std::string&, double, const std::string&) { ++call.reports; }})
                    .kind();
        });
    }
    for (const Endless& call : calls) call.wait_for_more_reports();

    calls[0].cancel();
    calls[1].wait_for_more_reports();
    EXPECT_EQ(execute(kDuel, {.threads = 2}).table["wins"].cells, alone["wins"].cells);
    calls[1].cancel();
    for (const Endless& call : calls) EXPECT_EQ(call.ending, Error::Kind::stopped);
    EXPECT_EQ(execute(kDuel).table["wins"].cells, alone["wins"].cells);
}

TEST(Execute, SolvesAndPlaysAGameFileAlikeOnAnyThreads) {
    const Request request{
        "run", "two-dice-pig", {"optimal", "threshold:9"}, {{"rule", "target=30"}, {"games", 20'000}}};
    EXPECT_EQ(execute(request, {.threads = 4}).table["mean_points"].cells,
              execute(request, {.threads = 1}).table["mean_points"].cells);
}

TEST(Execute, PassesOnWhatTheCallerThrew) {
    struct Mine {};
    EXPECT_THROW(execute(kDuel, {.on_summary = [](const std::string&) { throw Mine(); }}), Mine);
}

TEST(Expert, PlaysAPositionInOneCall) {
    const ExpertPlay play = expert_play("24:15/24:15", "6-5");
    EXPECT_EQ(play.position, "24:13 19:1 18:1/24:15");
    EXPECT_NEAR(play.win_chance, 0.5, 0.03);
    EXPECT_THROW(expert_play("24:15/24:15", "7-1"), Error);
}

TEST(Execute, ShowsAFunctionEachChoice) {
    Request race{"run", "pig", {"mine", "threshold:20"}, {{"games", 20}, {"threads", 1}}};
    std::set<std::string> words;
    race.functions.emplace("mine", [&](const Decision& decision) {
        words.insert(std::string(decision.word_of_choice(0)) + " " + std::string(decision.word_of_choice(1)));
        return 0;
    });
    execute(race);
    EXPECT_EQ(words, std::set<std::string>{"stop roll"});

    Request board{"run", "gioul", {"mine", "rear"}, {{"games", 20}, {"threads", 1}}};
    std::set<int> sources;
    board.functions.emplace("mine", [&](const Decision& decision) {
        sources.insert(decision.number_of_choice(0, "from"));
        return 0;
    });
    execute(board);
    EXPECT_EQ(*sources.rbegin(), 24);
    EXPECT_GE(*sources.begin(), 1);
}

}  // namespace
}  // namespace dicelab::api
