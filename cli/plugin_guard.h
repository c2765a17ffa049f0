#pragma once

namespace dicelab::cli {

/// From now on a plugin that exits or crashes is named, and the exit code is 1. A plugin shares the process, so it
/// could otherwise pass for success.
void guard_against_plugins();

}  // namespace dicelab::cli
