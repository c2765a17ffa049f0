#pragma once

namespace dicelab::cli {

/// From now on SIGINT, SIGTERM and SIGHUP ask for a clean stop and a second signal ends the process at once; and
/// plugins can neither write into a result nor end the program unnoticed.
void prepare_process();

}  // namespace dicelab::cli
