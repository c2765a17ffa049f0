#include "base/cpu_quota.h"

#include <algorithm>
#include <fstream>
#include <limits>

#include "base/text.h"

namespace dicelab {
namespace {

constexpr double kNoQuota = std::numeric_limits<double>::infinity();

/// A group without a quota has `max` under v2, and -1 under v1.
double quota_of_group(const std::filesystem::path& folder) {
    double quota = 0;
    double period = 0;
    if (!(std::ifstream(folder / "cpu.max") >> quota >> period)) {
        std::ifstream(folder / "cpu.cfs_quota_us") >> quota;
        std::ifstream(folder / "cpu.cfs_period_us") >> period;
    }
    return quota > 0 && period > 0 ? quota / period : kNoQuota;
}

/// A container may see its own group at the top, whatever path the group has on the host.
double lowest_quota(std::filesystem::path folder, const std::filesystem::path& group) {
    double lowest = quota_of_group(folder);
    for (const auto& name : group.relative_path()) lowest = std::min(lowest, quota_of_group(folder /= name));
    return lowest;
}

}  // namespace

double cpu_quota(const std::filesystem::path& root) {
    double lowest = kNoQuota;
    std::ifstream groups(root / "proc/self/cgroup");
    // Each line is NUMBER:CONTROLLERS:PATH, and the line of v2 names no controller.
    for (std::string number, controllers, group;
         std::getline(groups, number, ':') && std::getline(groups, controllers, ':') && std::getline(groups, group);) {
        if (controllers.empty()) {
            lowest = std::min(lowest, lowest_quota(root / "sys/fs/cgroup", group));
        } else if (find_name("cpu", strings_of(words(controllers, ",")))) {
            lowest = std::min(lowest, lowest_quota(root / "sys/fs/cgroup/cpu", group));
        }
    }
    return lowest;
}

}  // namespace dicelab
