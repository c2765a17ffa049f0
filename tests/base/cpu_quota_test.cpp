#include "base/cpu_quota.h"

#include <gtest/gtest.h>
#include <unistd.h>

#include <cmath>
#include <fstream>
#include <map>

namespace dicelab {
namespace {

double quota_with(const std::map<std::string, std::string>& files) {
    const std::filesystem::path root = testing::TempDir() + "dicelab-cgroup-" + std::to_string(getpid());
    for (const auto& [name, text] : files) {
        std::filesystem::create_directories((root / name).parent_path());
        std::ofstream(root / name) << text << '\n';
    }
    const double quota = cpu_quota(root);
    std::filesystem::remove_all(root);
    return quota;
}

TEST(CpuQuota, IsTheLowestOfTheOwnGroupAndThoseAboveIt) {
    EXPECT_EQ(quota_with({{"proc/self/cgroup", "0::/user.slice/a:b/job.scope"},
                          {"sys/fs/cgroup/user.slice/cpu.max", "400000 100000"},
                          {"sys/fs/cgroup/user.slice/a:b/cpu.max", "150000 100000"},
                          {"sys/fs/cgroup/user.slice/a:b/job.scope/cpu.max", "max 100000"},
                          {"sys/fs/cgroup/other.slice/cpu.max", "50000 100000"}}),
              1.5);
}

TEST(CpuQuota, IsReadFromTheCpuControllerOfVersion1) {
    EXPECT_EQ(quota_with({{"proc/self/cgroup", "3:cpuset:/other\n2:cpu,cpuacct:/job\n0::/"},
                          {"sys/fs/cgroup/cpu/other/cpu.cfs_quota_us", "100000"},
                          {"sys/fs/cgroup/cpu/other/cpu.cfs_period_us", "100000"},
                          {"sys/fs/cgroup/cpu/job/cpu.cfs_quota_us", "300000"},
                          {"sys/fs/cgroup/cpu/job/cpu.cfs_period_us", "100000"}}),
              3);
}

TEST(CpuQuota, IsAtTheTopInAContainer) {
    EXPECT_EQ(quota_with({{"proc/self/cgroup", "0::/docker/1f"}, {"sys/fs/cgroup/cpu.max", "200000 100000"}}), 2);
}

TEST(CpuQuota, IsInfiniteWhereThereIsNone) {
    EXPECT_TRUE(std::isinf(quota_with({})));
    EXPECT_TRUE(std::isinf(quota_with({{"proc/self/cgroup", "1:cpu:/"},
                                       {"sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1"},
                                       {"sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000"}})));
}

}  // namespace
}  // namespace dicelab
