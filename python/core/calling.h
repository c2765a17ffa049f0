#pragma once

#include "dicelab/dicelab.h"
#include "python/core/functions.h"

#include "api/frontend.h"
#include "python/core/interpreter.h"

namespace dicelab::python {

/// Holds a `_request.Call` in the library's terms.
struct FromPython {
    explicit FromPython(const py::object& call);

    api::Request request;
    api::Frontend frontend;
};

/// Calls `work` without the interpreter's lock, and raises its errors as Python's. In the main thread, signal
/// handlers run meanwhile and can stop it, if it heeds the flag of base/interrupt.h.
void call_unlocked(const std::function<void()>& work, bool can_be_stopped = true);

}  // namespace dicelab::python
