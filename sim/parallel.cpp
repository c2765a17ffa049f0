#include "sim/parallel.h"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <cmath>
#include <fstream>
#include <memory>

#include "sim/runner.h"

namespace dicelab {
namespace {

/// In cores, from cgroup v2 or v1; 0 without a quota. oneTBB does not look at it.
double cpu_quota() {
    double quota = 0;
    double period = 0;
    if (!(std::ifstream("/sys/fs/cgroup/cpu.max") >> quota >> period)) {
        std::ifstream("/sys/fs/cgroup/cpu/cpu.cfs_quota_us") >> quota;
        std::ifstream("/sys/fs/cgroup/cpu/cpu.cfs_period_us") >> period;
    }
    return quota > 0 && period > 0 ? quota / period : 0;
}

/// oneTBB has one limit on threads for the whole process, and of several the lowest holds. So calls that run at once
/// share a limit that is enough for them all, and each is held to its own count by its arena.
class WorkerShare {
  public:
    explicit WorkerShare(int workers) : workers_(workers) { change(workers); }
    ~WorkerShare() { change(-workers_); }
    WorkerShare(const WorkerShare&) = delete;
    WorkerShare& operator=(const WorkerShare&) = delete;

  private:
    static void change(int workers) {
        static std::mutex mutex;
        static int total = 0;
        // Never destroyed, since calls on other threads may outlast the statics.
        static auto& limit = *new std::unique_ptr<tbb::global_control>();
        const std::lock_guard lock(mutex);
        total += workers;
        const bool needs_more = total + 1 > tbb::info::default_concurrency();
        limit = needs_more
                    ? std::make_unique<tbb::global_control>(tbb::global_control::max_allowed_parallelism, total + 1)
                    : nullptr;
    }

    int workers_;
};

}  // namespace

int available_threads() {
    const int cores = std::min(tbb::info::default_concurrency(), kMostThreads);
    const double quota = cpu_quota();
    return quota > 0 ? static_cast<int>(std::min<double>(cores, std::ceil(quota))) : cores;
}

void with_threads(int threads, const std::function<void()>& work) {
    const WorkerShare share(threads - 1);
    tbb::task_arena(threads).execute(work);
}

void for_each_index(std::size_t begin, std::size_t end, const std::function<void(std::size_t)>& work) {
    Fork fork;
    tbb::parallel_for(tbb::blocked_range(begin, end), [&](const tbb::blocked_range<std::size_t>& range) {
        const Fork::Task task(fork);
        for (std::size_t index = range.begin(); index < range.end(); ++index) work(index);
    });
}

}  // namespace dicelab
