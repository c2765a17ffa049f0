// A supervisor says who may stop a piece of work, and who hears how far it is. That belongs to a call, and not to the
// process. It follows the thread, so that a loop deep in a solver needs no parameter for it; base/parallel.h takes it
// to other threads.
#pragma once

#include <chrono>
#include <functional>
#include <mutex>
#include <string>

#include "base/interrupt.h"

namespace dicelab {

class Supervisor {
  public:
    /// A listener gets the name of a phase, the share of it that is done, and a note. The name is empty when a phase
    /// that was heard of ends. Calls come one at a time, from any thread.
    using Listener = std::function<void(const std::string& phase, double done, const std::string& note)>;

    explicit Supervisor(const std::atomic<bool>& stop, Listener listener = {})
        : stop_(stop), listener_(std::move(listener)) {}

    /// Returns this thread's supervisor, or null if it works for nobody.
    static Supervisor* current();

  private:
    friend class Supervised;
    friend class Phase;

    bool due() const {
        return listener_ && std::chrono::steady_clock::now() >= due_at_.load(std::memory_order_relaxed);
    }
    void tell(const std::string& phase, double done, const std::string& note);

    static constexpr std::chrono::milliseconds kPeriod{100};

    const std::atomic<bool>& stop_;
    Listener listener_;
    std::mutex mutex_;
    std::atomic<std::chrono::steady_clock::time_point> due_at_{std::chrono::steady_clock::now() + kPeriod};
};

/// Makes this thread work for `supervisor`, which may be null, for as long as this object lives.
class Supervised {
  public:
    explicit Supervised(Supervisor* supervisor);
    ~Supervised();
    Supervised(const Supervised&) = delete;
    Supervised& operator=(const Supervised&) = delete;

  private:
    Supervisor* outer_;
};

/// A phase is a stretch of work that may take seconds. The supervisor hears of it ten times a second.
class Phase {
  public:
    /// `size` is the whole work in the units that `at` is given, or 0 if it is unknown.
    explicit Phase(std::string name, double size = 1) : name_(std::move(name)), size_(size) {}
    ~Phase();
    Phase(const Phase&) = delete;
    Phase& operator=(const Phase&) = delete;

    /// Returns whether `report` would be heard now. This lets a caller skip working out what to say.
    bool due() const { return supervisor_ != nullptr && supervisor_->due(); }
    void report(double done, const std::string& note = {});

    /// Reports progress, and throws Interrupted if the work is to stop. It is cheap enough for a step of 100 ns.
    void at(double done) {
        throw_if_interrupted();
        if (--steps_to_skip_ < 0) look_at_clock(done);
    }

  private:
    void look_at_clock(double done);

    Supervisor* supervisor_ = Supervisor::current();
    std::string name_;
    double size_;
    bool was_heard_ = false;
    int steps_to_skip_ = 0;
    std::chrono::steady_clock::time_point looked_at_{};
};

}  // namespace dicelab
