// This is the compiled part of `dicelab.State`. Python never changes a game, but gets a new one for each move.
#include <pybind11/stl.h>

#include "python/core/bindings.h"

#include "strategies/registry.h"

namespace dicelab::python {
namespace {

using api::GameInProgress;

/// Returns what `work` returns, and raises its errors as Python's.
template <class Work>
auto with_errors(Work work) {
    const CountedCall counted;
    std::optional<decltype(work())> result;
    call_unlocked([&] { result.emplace(work()); }, false);
    return std::move(result).value();
}

struct Rules {
    explicit Rules(const py::object& call) {
        const FromPython asked(call);
        const api::Context context;
        api::Call own(context);
        call_unlocked([&] { variant = api::open_variant(asked.request, own); });
        warnings = own.result.warnings;
    }

    std::shared_ptr<const Variant> variant;
    std::vector<std::string> warnings;
};

GameInProgress after(GameInProgress game, const Moves& moves) {
    for (const std::uint32_t move : moves) {
        if (move >= game.state().move_count()) throw std::logic_error("there is no such move");
        game.apply(move);
    }
    game.make_forced_choices();
    return game;
}

std::vector<std::pair<std::string, double>> moves_of(const GameInProgress& game) {
    std::vector<std::pair<std::string, double>> all;
    for (std::size_t place = 0; place < game.state().move_count(); ++place) {
        Move move = game.state().move(place);
        all.emplace_back(std::move(move.text), move.chance);
    }
    return all;
}

/// Returns the games that the next roll can lead to, each once and with its chance.
std::vector<std::pair<double, GameInProgress>> outcomes_of(const GameInProgress& game) {
    std::vector<std::pair<double, GameInProgress>> all;
    std::map<std::string, std::size_t> places;
    for (std::uint32_t roll = 0; roll < game.state().move_count(); ++roll) {
        GameInProgress later = after(game, {roll});
        const auto [known, is_new] = places.try_emplace(later.state().key(), all.size());
        if (is_new) all.emplace_back(0, std::move(later));
        all[known->second].first += game.state().move(roll).chance;
    }
    return all;
}

py::dict named_numbers(const GameInProgress& game, int viewer) {
    const std::vector<Observed> observed = game.state().observed();
    std::vector<float> values(observed.size());
    game.state().observe(viewer, values);
    py::dict numbers;
    for (std::size_t i = 0; i < values.size(); ++i) numbers[py::str(observed[i].name)] = static_cast<int>(values[i]);
    return numbers;
}

/// Returns each seat's share of the win, and its points.
std::pair<std::vector<double>, std::vector<int>> ending_of(const GameInProgress& game) {
    const Outcome outcome = game.state().outcome();
    const std::uint32_t winners = outcome.tied != 0 ? outcome.tied : 1U << outcome.winner;
    std::vector<double> shares(game.state().players());
    for (std::size_t seat = 0; seat < shares.size(); ++seat)
        shares[seat] = (winners >> seat & 1) / static_cast<double>(std::popcount(winners));
    return {shares, {outcome.points.begin(), outcome.points.begin() + game.state().players()}};
}

/// Binds a function of the game's state.
template <class Member>
auto of_state(Member member) {
    return [member](const GameInProgress& game) { return (game.state().*member)(); };
}

}  // namespace

StoredGame store_game(const GameInProgress& game) {
    return {game.starter(), game.moves(), py::bytes(game.state().key())};
}

GameInProgress restore_game(const std::shared_ptr<const Variant>& variant, const StoredGame& stored) {
    const std::string key = std::get<2>(stored);
    return with_errors([&] { return GameInProgress(variant, std::get<0>(stored), std::get<1>(stored), key); });
}

void bind_state(py::module_& module) {
    module.def("game_names", game_names);
    py::class_<GameInProgress>(module, "Game")
        .def("next", [](const GameInProgress& game) { return static_cast<int>(game.state().next()); })
        .def("players", of_state(&State::players))
        .def("seat", of_state(&State::seat))
        .def("turn", of_state(&State::turn))
        .def("begins_turn", of_state(&State::begins_turn))
        .def("text", of_state(&State::text))
        .def("position", of_state(&State::position))
        .def("roll_text", of_state(&State::roll_text))
        .def("key", [](const GameInProgress& game) { return py::bytes(game.state().key()); })
        .def("moves", moves_of)
        .def("numbers", named_numbers)
        .def("result", ending_of)
        .def("store", store_game)
        .def("after", [](const GameInProgress& game,
                         std::uint32_t move) { return with_errors([&] { return after(game, {move}); }); })
        .def("after_text",
             [](const GameInProgress& game, const std::string& text) {
                 return with_errors([&] { return after(game, game.state().read_play(text)); });
             })
        .def("outcomes", [](const GameInProgress& game) { return with_errors([&] { return outcomes_of(game); }); });
    py::class_<Rules>(module, "Rules")
        .def(py::init<const py::object&>(), py::call_guard<CountedCall>())
        .def_readonly("warnings", &Rules::warnings)
        .def("begin", [](const Rules& rules) { return GameInProgress(rules.variant, 0); })
        .def("restore",
             [](const Rules& rules, const StoredGame& stored) { return restore_game(rules.variant, stored); });
}

}  // namespace dicelab::python
