#pragma once

#include <tbb/concurrent_queue.h>

#include <future>
#include <thread>
#include <vector>

#include "sim/job.h"

namespace dicelab::mpi {

/// Plays the first rank's own blocks while its main thread talks to the others. It is one lasting thread because a
/// bot's process belongs to the thread that started it.
class SideThread {
  public:
    using Task = std::packaged_task<std::vector<BlockResult>()>;

    SideThread() = default;
    ~SideThread() { tasks_.push(Task()); }
    SideThread(const SideThread&) = delete;
    SideThread& operator=(const SideThread&) = delete;

    template <class Work>
    auto run(Work work) {
        Task task(std::move(work));
        auto result = task.get_future();
        tasks_.push(std::move(task));
        return result;
    }

  private:
    void work() {
        for (;;) {
            Task task;
            tasks_.pop(task);
            if (!task.valid()) return;
            task();
        }
    }

    tbb::concurrent_bounded_queue<Task> tasks_;
    std::jthread thread_{[this] { work(); }};
};

}  // namespace dicelab::mpi
