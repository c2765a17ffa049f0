// These functions run work on several threads. Besides sim/runner.cpp, nothing else starts tasks on oneTBB.
#pragma once

#include <atomic>
#include <cstddef>
#include <functional>

#include "base/supervision.h"

namespace dicelab {

inline constexpr int kMostThreads = 1024;

/// Returns how many cores this process may use, within its affinity mask and its container's CPU quota.
int available_threads();

/// Calls `work` so that its parallel algorithms use exactly `threads` threads, even if that is more than the cores.
void with_threads(int threads, const std::function<void()>& work);

/// Calls `work` for each index from `begin` up to `end`, on the threads that `with_threads` gave. An error in any is
/// thrown here.
void for_each_index(std::size_t begin, std::size_t end, const std::function<void(std::size_t)>& work);

/// Hands the caller's supervisor to tasks on other threads, for as long as it lives.
///
/// Its atomics only repeat the order that oneTBB keeps between a caller and its tasks. ThreadSanitizer cannot see into
/// that library, and would otherwise take every hand-over for a race.
class Fork {
  public:
    Fork() { begun_.store(true, std::memory_order_release); }
    ~Fork() { ended_.load(std::memory_order_acquire); }
    Fork(const Fork&) = delete;
    Fork& operator=(const Fork&) = delete;

    /// A Task lives for as long as one task runs.
    class Task {
      public:
        explicit Task(Fork& fork) : fork_(fork), supervised_(fork.enter()) {}
        ~Task() { fork_.ended_.fetch_add(1, std::memory_order_release); }
        Task(const Task&) = delete;
        Task& operator=(const Task&) = delete;

      private:
        Fork& fork_;
        Supervised supervised_;
    };

  private:
    Supervisor* enter() const {
        begun_.load(std::memory_order_acquire);
        return supervisor_;
    }

    Supervisor* supervisor_ = Supervisor::current();
    std::atomic<bool> begun_{false};
    std::atomic<std::size_t> ended_{0};
};

}  // namespace dicelab
