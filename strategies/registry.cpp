#include "strategies/registry.h"

#include "base/text.h"
#include "strategies/gioul/game.h"
#include "strategies/pig/game.h"
#include "strategies/run_for_it/game.h"
#include "strategies/turn/definition.h"
#include "strategies/turn/file/embedded.h"
#include "strategies/turn/file/game_file.h"

namespace dicelab {
namespace {

const std::vector<Game>& built_in_games() {
    static const std::vector<Game> games{run_for_it::game(), gioul::game(), gioul::gul_bara(), pig::game()};
    return games;
}

}  // namespace

const std::vector<Game>& all_games() {
    static const std::vector<Game> games = [] {
        std::vector<Game> all = built_in_games();
        const std::vector<std::string> names = game_names();
        for (const std::string& name : std::span(names).subspan(all.size()))
            all.push_back(turn::game_of_file(name, std::string(turn::embedded::game_files().at(name))));
        return all;
    }();
    return games;
}

std::vector<std::string> game_names() {
    std::vector<std::string> names;
    for (const Game& game : built_in_games()) names.push_back(game.info().name);
    for (const auto& [name, text] : turn::embedded::game_files()) {
        if (!find_name(name, names)) names.push_back(name);
    }
    return names;
}

const Game& find_game(std::string_view name) {
    const std::size_t place = reading("game", [&] { return require_name("game", name, game_names()); });
    // A built-in game starts without running any file.
    return place < built_in_games().size() ? built_in_games()[place] : all_games()[place];
}

bool is_game_file(std::string_view name) { return canonical_name(name).ends_with(".lua"); }

void refuse_name_of_file(const std::string& name, const std::filesystem::path& folder) {
    std::error_code ignored;
    if (find_name(name, game_names()) || !std::filesystem::is_regular_file(folder / (name + ".lua"), ignored)) return;
    throw InputError("unknown game {}. A game file is named with its ending: write {}", quote(name),
                     quote(name + ".lua"))
        .about("game");
}

std::shared_ptr<const Game> open_game(const std::string& name, Resources& resources) {
    if (!is_game_file(name)) {
        refuse_name_of_file(name, resources.files.folder);
        return {std::shared_ptr<const Game>(), &find_game(name)};
    }
    return reading("game", [&] {
        if (!is_utf8(name)) throw InputError("the name of the game file {} is not UTF-8 text", quote(name));
        return resources.cache.once<Game>(name, [&] {
            return std::make_shared<Game>(
                turn::game_of_file(name, decode_text(resources.files.read(name, turn::kLargestGameFile), name)));
        });
    });
}

Prepared prepare(const Lineup& lineup, Resources& resources) {
    return open_game(lineup.game, resources)->prepare(lineup, resources);
}

}  // namespace dicelab
