#pragma once

#include "python/core/calling.h"

#include "api/learning/game_in_progress.h"

namespace dicelab::python {

void bind_commands(py::module_& module);
void bind_environment(py::module_& module);
void bind_state(py::module_& module);

/// A pickle holds a game as its starter, its moves and the key of the state to which they lead.
using StoredGame = std::tuple<int, std::vector<std::uint32_t>, py::bytes>;

StoredGame store_game(const api::GameInProgress& game);
api::GameInProgress restore_game(const std::shared_ptr<const Variant>& variant, const StoredGame& stored);

}  // namespace dicelab::python
