#include "base/parallel.h"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <cmath>
#include <memory>

#include "base/cpu_quota.h"

namespace dicelab {
namespace {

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
        // The limit is never destroyed, since calls on other threads may outlast the statics.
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
    return static_cast<int>(std::min<double>(cores, std::ceil(cpu_quota("/"))));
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
