#include "base/supervision.h"

#include <algorithm>
#include <utility>

namespace dicelab {
namespace {

thread_local Supervisor* supervisor_of_thread = nullptr;

}  // namespace

Supervisor* Supervisor::current() { return supervisor_of_thread; }

void Supervisor::tell(const std::string& phase, double done, const std::string& note) {
    const std::lock_guard lock(mutex_);
    due_at_ = std::chrono::steady_clock::now() + kPeriod;
    listener_(phase, done, note);
}

Supervised::Supervised(Supervisor* supervisor) : outer_(std::exchange(supervisor_of_thread, supervisor)) {
    detail::stop_flag = supervisor != nullptr ? &supervisor->stop_ : &interrupt_requested;
}

Supervised::~Supervised() {
    supervisor_of_thread = outer_;
    detail::stop_flag = outer_ != nullptr ? &outer_->stop_ : &interrupt_requested;
}

void Phase::report(double done, const std::string& note) {
    if (!due()) return;
    was_heard_ = true;
    supervisor_->tell(name_, size_ > 0 ? std::clamp(done / size_, 0.0, 1.0) : 0, note);
}

void Phase::look_at_clock(double done) {
    constexpr int kQuickSteps = 15;
    const auto now = std::chrono::steady_clock::now();
    steps_to_skip_ = now - std::exchange(looked_at_, now) < std::chrono::microseconds(100) ? kQuickSteps : 0;
    report(done);
}

Phase::~Phase() {
    try {
        if (was_heard_) supervisor_->tell("", 1, "");
    } catch (...) {
        // A listener's error cannot leave a destructor, and the work is over anyway.
    }
}

}  // namespace dicelab
