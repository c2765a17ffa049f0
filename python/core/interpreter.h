// The library shares a process with Python, and so has to respect its lock, its signals and its exit.
#pragma once

#include <pybind11/pybind11.h>
#include <csignal>
#include <exception>
#include <stop_token>
#include <vector>

namespace dicelab::python {

namespace py = pybind11;

// Once the interpreter is shutting down, it ends any other thread that asks for its lock, by unwinding that thread's
// stack. That would abort the process. So calls are stopped before the shutdown, and a thread that is late all the same
// is left waiting in one of the next three.

/// Holds the interpreter's lock, on any thread.
class InterpreterLock {
  public:
    InterpreterLock();
    ~InterpreterLock() { PyGILState_Release(state_); }
    InterpreterLock(const InterpreterLock&) = delete;
    InterpreterLock& operator=(const InterpreterLock&) = delete;

  private:
    PyGILState_STATE state_;
};

/// Lets go of the interpreter's lock.
class InterpreterUnlock {
  public:
    InterpreterUnlock() : state_(PyEval_SaveThread()) {}
    ~InterpreterUnlock();
    InterpreterUnlock(const InterpreterUnlock&) = delete;
    InterpreterUnlock& operator=(const InterpreterUnlock&) = delete;

  private:
    PyThreadState* state_;
};

py::object call_python(const py::handle& function, const py::tuple& arguments);

/// Counts a call into the module, so that the interpreter's exit can wait for it. Once that exit has begun, only the
/// thread that carries it out may call, and any other gets a SystemExit.
class CountedCall {
  public:
    CountedCall();
    ~CountedCall();
    CountedCall(const CountedCall&) = delete;
    CountedCall& operator=(const CountedCall&) = delete;
};

/// Returns a token that is stopped when the interpreter begins to exit.
std::stop_token exit_token();
/// Stops the calls of all other threads, and waits a moment for them. It is registered with `atexit`.
void stop_calls_at_exit();

bool is_main_thread();

/// Python runs a signal's handler only when its own code runs, and only in the main thread. While that thread is in the
/// library and this lives, it runs the handlers whenever it polls for an interrupt. One that raises stops the call, and
/// so does SIGINT.
class SignalWatch {
  public:
    SignalWatch();
    ~SignalWatch();
    SignalWatch(const SignalWatch&) = delete;
    SignalWatch& operator=(const SignalWatch&) = delete;

    /// Throws what a handler raised, if one did.
    static void rethrow_handlers_error();

  private:
    bool is_outermost_;
    std::vector<int> watched_;
};

}  // namespace dicelab::python
