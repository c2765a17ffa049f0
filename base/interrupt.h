// Cancelling is cooperative: something raises a flag, and every long loop polls it.
#pragma once

#include <atomic>

#include "base/errors.h"

namespace dicelab {

/// Raising this flag stops all work that has no stop token of its own.
inline std::atomic<bool> interrupt_requested{false};
static_assert(std::atomic<bool>::is_always_lock_free, "a signal handler sets the flag");

namespace detail {
/// Points to the stop flag of the call for which this thread is working.
inline constinit thread_local const std::atomic<bool>* stop_flag = &interrupt_requested;
}  // namespace detail

/// A host such as Python handles signals in a thread of its own choice, and only when it gets the chance. It raises
/// this flag for a signal. That thread then calls its `attend_to_signals` at the next poll, which must lower the flag.
inline std::atomic<bool> signal_pending{false};
using SignalAttendant = void (*)();
inline constinit thread_local SignalAttendant attend_to_signals = nullptr;

inline bool is_interrupted() {
    if (signal_pending.load(std::memory_order_relaxed) && attend_to_signals != nullptr) attend_to_signals();
    return detail::stop_flag->load(std::memory_order_relaxed);
}

inline void throw_if_interrupted() {
    if (is_interrupted()) throw Interrupted();
}

}  // namespace dicelab
