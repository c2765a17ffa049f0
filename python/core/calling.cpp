#include "python/core/calling.h"

#include <pybind11/stl.h>
#include <csignal>

#include "analysis/output_file.h"
#include "api/errors.h"
#include "sim/interrupt.h"

namespace dicelab::python {
namespace {

/// Python hears of a signal only when its own code runs. So while the library works, SIGINT also raises its flag.
class StopOnSignal {
  public:
    StopOnSignal() {
        // A function strategy may call the library again.
        if (is_active || sigaction(SIGINT, nullptr, &pythons) != 0 || (pythons.sa_flags & SA_SIGINFO) != 0 ||
            pythons.sa_handler == SIG_IGN || pythons.sa_handler == SIG_DFL)
            return;
        struct sigaction own = pythons;
        own.sa_handler = [](int signal) {
            interrupt_requested = true;
            pythons.sa_handler(signal);
        };
        is_outermost_ = is_active = sigaction(SIGINT, &own, nullptr) == 0;
    }

    ~StopOnSignal() {
        if (!is_outermost_) return;
        sigaction(SIGINT, &pythons, nullptr);
        is_active = false;
        interrupt_requested = false;
    }

    StopOnSignal(const StopOnSignal&) = delete;
    StopOnSignal& operator=(const StopOnSignal&) = delete;

  private:
    static inline struct sigaction pythons {};
    static inline bool is_active = false;
    bool is_outermost_ = false;
};

[[noreturn]] void raise(const api::Error& error) {
    if (error.kind() == api::Error::Kind::stopped) {
        if (PyErr_CheckSignals() == 0) PyErr_SetNone(PyExc_KeyboardInterrupt);
    } else {
        const bool is_input = error.kind() == api::Error::Kind::input;
        const py::object type = py::module_::import("dicelab._errors").attr(is_input ? "InputError" : "RunError");
        const py::object message = py::bytes(error.what()).attr("decode")("utf-8", "replace");
        PyErr_SetObject(type.ptr(), (is_input ? type(message, error.field()) : type(message)).ptr());
    }
    throw py::error_already_set();
}

void call_with_errors(const std::function<void()>& work) {
    try {
        work();
    } catch (const api::Error&) {
        throw;
    } catch (...) {
        api::rethrow_as_error();
    }
}

}  // namespace

FromPython::FromPython(const py::object& call)
    : request_{call.attr("command").cast<std::string>(),
               call.attr("game").cast<std::string>(),
               call.attr("strategies").cast<std::vector<std::string>>(),
               {},
               call.attr("inputs").cast<std::vector<std::string>>()},
      plotter_(call.attr("plotter").cast<std::vector<std::string>>()) {
    for (auto& [name, texts] : call.attr("options").cast<std::map<std::string, std::vector<std::string>>>())
        request_.options.emplace(name, texts.empty() ? api::Value(true) : api::Value(texts));
    for (auto& [name, guest] : call.attr("functions").cast<std::map<std::string, std::pair<py::object, bool>>>())
        guests_[name] = guest_of(guest.first, guest.second);
}

void FromPython::add_guests(Resources& resources) const {
    for (const auto& [name, guest] : guests_) resources.add(name, guest);
}

bool is_main_thread() {
    const py::module_ threading = py::module_::import("threading");
    return threading.attr("current_thread")().is(threading.attr("main_thread")());
}

void call_unlocked(const std::function<void()>& work, bool can_be_stopped) {
    try {
        std::optional<StopOnSignal> stop;
        if (can_be_stopped && is_main_thread()) stop.emplace();
        const py::gil_scoped_release unlocked;
        call_with_errors(work);
    } catch (const api::Error& error) {
        raise(error);
    } catch (const Raised& raised) {
        std::rethrow_exception(raised.error);
    } catch (const ClosedPipe&) {
        PyErr_SetString(PyExc_BrokenPipeError, "the pipe was closed");
        throw py::error_already_set();
    }
}

}  // namespace dicelab::python
