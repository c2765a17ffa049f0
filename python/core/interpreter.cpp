#include "python/core/interpreter.h"

#include <unistd.h>
#include <array>
#include <chrono>
#include <thread>
#include <utility>

#include "base/interrupt.h"

namespace dicelab::python {
namespace {

/// Calls a function of Python's C interface that may end the thread. Nothing else can be thrown from there.
template <class Function>
auto or_wait_for_ever(Function function) {
    try {
        return function();
    } catch (...) {
        for (;;) pause();
    }
}

std::atomic<int> calls_in_progress{0};
std::thread::id exiting_thread;  // It is read and written under the interpreter's lock.

/// This is never destroyed, since a late thread may still hold its token.
std::stop_source& exit_source() {
    static auto* const source = new std::stop_source();
    return *source;
}

std::array<struct sigaction, NSIG> pythons_actions;
std::exception_ptr handlers_error;

void note_signal(int signal) {
    pythons_actions[signal].sa_handler(signal);
    signal_pending = true;
    if (signal == SIGINT) interrupt_requested = true;
}

void run_handlers() {
    signal_pending = false;
    if (interrupt_requested) return;
    const InterpreterLock lock;
    if (PyErr_CheckSignals() == 0) return;
    handlers_error = std::make_exception_ptr(py::error_already_set());
    interrupt_requested = true;
}

/// Only a signal that comes from outside can wait for a poll.
bool can_be_watched(int signal) {
    return signal != SIGSEGV && signal != SIGBUS && signal != SIGFPE && signal != SIGILL && signal != SIGABRT;
}

}  // namespace

InterpreterLock::InterpreterLock() : state_(or_wait_for_ever(PyGILState_Ensure)) {}

InterpreterUnlock::~InterpreterUnlock() {
    or_wait_for_ever([this] { PyEval_RestoreThread(state_); });
}

py::object call_python(const py::handle& function, const py::tuple& arguments) {
    PyObject* result = or_wait_for_ever([&] { return PyObject_CallObject(function.ptr(), arguments.ptr()); });
    if (result == nullptr) throw py::error_already_set();
    return py::reinterpret_steal<py::object>(result);
}

CountedCall::CountedCall() {
    if (exit_source().stop_requested() && std::this_thread::get_id() != exiting_thread) {
        PyErr_SetNone(PyExc_SystemExit);
        throw py::error_already_set();
    }
    ++calls_in_progress;
}

CountedCall::~CountedCall() { --calls_in_progress; }

std::stop_token exit_token() { return exit_source().get_token(); }

void stop_calls_at_exit() {
    // A call stops within a second, unless it is in a Python function that takes longer.
    constexpr auto kLongestWait = std::chrono::seconds(2);
    exiting_thread = std::this_thread::get_id();
    exit_source().request_stop();
    interrupt_requested = true;
    const auto deadline = std::chrono::steady_clock::now() + kLongestWait;
    while (calls_in_progress > 0 && std::chrono::steady_clock::now() < deadline) {
        const InterpreterUnlock unlocked;
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    interrupt_requested = false;
}

bool is_main_thread() {
    const py::module_ threading = py::module_::import("threading");
    const py::tuple nothing;
    return call_python(threading.attr("current_thread"), nothing)
        .is(call_python(threading.attr("main_thread"), nothing));
}

// A function strategy or a handler may call the library again, and then the outer watch serves.
SignalWatch::SignalWatch() : is_outermost_(attend_to_signals == nullptr) {
    if (!is_outermost_) return;
    attend_to_signals = run_handlers;
    for (int signal = 1; signal < NSIG; ++signal) {
        struct sigaction action {};
        if (!can_be_watched(signal) || sigaction(signal, nullptr, &action) != 0 ||
            (action.sa_flags & SA_SIGINFO) != 0 || action.sa_handler == SIG_IGN || action.sa_handler == SIG_DFL ||
            action.sa_handler == note_signal)
            continue;
        pythons_actions[signal] = action;
        action.sa_handler = note_signal;
        if (sigaction(signal, &action, nullptr) == 0) watched_.push_back(signal);
    }
    // A signal may have come just before.
    signal_pending = true;
}

SignalWatch::~SignalWatch() {
    if (!is_outermost_) return;
    for (const int signal : watched_) {
        // A handler may have installed another one meanwhile.
        struct sigaction now {};
        if (sigaction(signal, nullptr, &now) == 0 && now.sa_handler == note_signal)
            sigaction(signal, &pythons_actions[signal], nullptr);
    }
    attend_to_signals = nullptr;
    signal_pending = interrupt_requested = false;
}

void SignalWatch::rethrow_handlers_error() {
    if (handlers_error) std::rethrow_exception(std::exchange(handlers_error, nullptr));
}

}  // namespace dicelab::python
