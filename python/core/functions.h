// Python functions can play as strategies.
#pragma once

#include <pybind11/pybind11.h>

#include "strategies/outside/guest.h"

namespace dicelab::python {

namespace py = pybind11;

/// Carries what a Python function raised through the library, which would turn a `std::exception` into its own.
struct Raised {
    std::exception_ptr error;
};

/// Wraps a function as a strategy. Call it with the interpreter's lock; the guest later takes the lock when it needs
/// it.
std::shared_ptr<const Guest> guest_of(py::object function, bool is_tabled);

}  // namespace dicelab::python
