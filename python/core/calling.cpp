#include "python/core/calling.h"

#include <pybind11/stl.h>

#include "api/errors.h"
#include "base/output_file.h"

namespace dicelab::python {
namespace {

[[noreturn]] void raise(const api::Error& error) {
    if (error.kind() == api::Error::Kind::stopped) {
        // A thread that is stopped by the interpreter's exit ends without a word.
        if (PyErr_CheckSignals() == 0) PyErr_SetNone(is_main_thread() ? PyExc_KeyboardInterrupt : PyExc_SystemExit);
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
    : request{call.attr("command").cast<std::string>(),
              call.attr("game").cast<std::string>(),
              call.attr("strategies").cast<std::vector<std::string>>(),
              {},
              call.attr("inputs").cast<std::vector<std::string>>()},
      frontend{.plotter = call.attr("plotter").cast<std::vector<std::string>>(), .keeps_main_table = true} {
    for (auto& [name, texts] : call.attr("options").cast<std::map<std::string, std::vector<std::string>>>())
        request.options.emplace(name, texts.empty() ? api::Value(true) : api::Value(texts));
    for (auto& [name, guest] : call.attr("functions").cast<std::map<std::string, std::pair<py::object, bool>>>())
        frontend.guests[name] = guest_of(guest.first, guest.second);
}

void call_unlocked(const std::function<void()>& work, bool can_be_stopped) {
    const bool watches_signals = can_be_stopped && is_main_thread();
    std::exception_ptr failure;
    try {
        std::optional<SignalWatch> watch;
        if (watches_signals) watch.emplace();
        const InterpreterUnlock unlocked;
        call_with_errors(work);
    } catch (...) {
        failure = std::current_exception();
    }
    if (watches_signals) SignalWatch::rethrow_handlers_error();
    try {
        if (failure) std::rethrow_exception(failure);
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
