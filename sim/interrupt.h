// Cooperative cancelling: a signal handler raises the flag, and every long loop polls it.
#pragma once

#include <atomic>

#include "sim/errors.h"

namespace dicelab {

inline std::atomic<bool> interrupt_requested{false};
static_assert(std::atomic<bool>::is_always_lock_free, "a signal handler sets the flag");

inline void throw_if_interrupted() {
    if (interrupt_requested.load(std::memory_order_relaxed)) throw Interrupted();
}

}  // namespace dicelab
