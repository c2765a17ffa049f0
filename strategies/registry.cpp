#include "strategies/registry.h"

#include "sim/text.h"
#include "strategies/gioul/game.h"
#include "strategies/pig/game.h"
#include "strategies/run_for_it/game.h"

namespace dicelab {

const std::vector<Game>& all_games() {
    static const std::vector<Game> games{
        run_for_it::game(),
        gioul::game(),
        gioul::gul_bara(),
        pig::game(),
    };
    return games;
}

std::vector<std::string> game_names() {
    std::vector<std::string> names;
    for (const Game& game : all_games()) names.push_back(game.info().name);
    return names;
}

const Game& find_game(std::string_view name) {
    return all_games()[reading("game", [&] { return require_name("game", name, game_names()); })];
}

Prepared prepare(const Lineup& lineup, Resources& resources) {
    return find_game(lineup.game).prepare(lineup, resources);
}

}  // namespace dicelab
