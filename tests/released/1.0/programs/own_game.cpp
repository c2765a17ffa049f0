// A game of the user's own: each player rolls a die and adds a bonus, and the starter wins a tie.
#include "sim/runner.h"
#include "sim/text.h"
#include "strategies/game.h"

using namespace dicelab;

struct Duel final : Matchup {
    Duel(int its_sides, std::array<int, 2> its_bonuses) : sides(its_sides), bonuses(its_bonuses) {}

    int players() const override { return 2; }
    Scoring scoring() const override { return {100, false, false}; }
    std::string position_text() const override { return ""; }
    std::unique_ptr<Engine> kernel(Isa /*isa*/) const override { return nullptr; }
    std::unique_ptr<Engine> plain_engine() const override {
        return make_plain_engine([this](const GameKey& key, int starter) {
            Stream dice(key, Purpose::dice);
            Outcome outcome{starter, 2};
            for (const int seat : {0, 1}) outcome.points[seat] = bonuses[seat] + below(dice.word(seat), sides);
            if (outcome.points[1 - starter] > outcome.points[starter]) outcome.winner = 1 - starter;
            return outcome;
        });
    }
    Replay replay(const GameKey& /*key*/, int /*starter*/, const std::optional<std::string>& /*dice*/) const override {
        return {};
    }

    int sides;
    std::array<int, 2> bonuses;
};

struct Definition {
    struct Rules {
        int sides;
    };
    struct Strategy {
        int bonus;
    };

    static Rules make_rules(const RuleValues& values) { return {values["sides"]}; }
    static std::vector<Kind<Rules, Strategy>> kinds() {
        return {{Topic{"plus:N", "adds N"}, [](const Request<Rules>& request) {
                     const Commission& commission = request;
                     commission.workshop.warn("made " + commission.entrant.label);
                     const std::string& bonus = commission.entrant.required_arguments("plus:1");
                     return std::make_shared<Strategy>(Strategy{parse_whole("the bonus", bonus, 0, 9)});
                 }}};
    }
    static std::shared_ptr<const Matchup> seat(const std::shared_ptr<const Rules>& rules,
                                               const std::optional<std::string>& /*from*/,
                                               const std::vector<std::shared_ptr<const Strategy>>& strategies) {
        return std::make_shared<Duel>(rules->sides, std::array{strategies[0]->bonus, strategies[1]->bonus});
    }
};

int main() {  // NOLINT(bugprone-exception-escape): a failure should end the test
    const Game game =
        Game::define<Definition>({"duel", "high die wins", 2, {{"sides", "6", "of a die", {}, 2, 20}}, {}});
    Workshop workshop;
    const Prepared prepared = game.prepare({"duel", {"plus:1", "plus:0"}, {"sides=8"}}, workshop);
    const Tally tally = tally_sets(*prepared.matchup, {}, {0, 1000}, Isa::best());
    fmt::print("{}: {} of {}; {}\n", prepared.facts.rules, tally.players[0].wins.sum, tally.games.sum,
               join(workshop.warnings(), ", "));
    try {
        game.prepare({"duel", {"plus:10", "plus:0"}}, workshop);
    } catch (const InputError& error) {
        fmt::print("{}\n", error.what());
    }
}
