// This file reads the limit that a container or systemd puts on a process's CPU time. Neither oneTBB nor hwloc reads
// it.
#pragma once

#include <filesystem>

namespace dicelab {

/// Returns the lowest quota, in cores, of the process's own control group and of those above it, under cgroup v1 or v2.
/// It is infinite if there is none. `root` is the folder that holds `proc` and `sys`.
double cpu_quota(const std::filesystem::path& root);

}  // namespace dicelab
