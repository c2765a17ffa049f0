// This is the compiled part of the Python package. python/dicelab/_core.pyi gives its types.
#include "analysis/version.h"
#include "python/core/bindings.h"

PYBIND11_MODULE(_core, module) {
    module.attr("version") = std::string(dicelab::version());
    pybind11::module_::import("atexit").attr("register")(pybind11::cpp_function(dicelab::python::stop_calls_at_exit));
    dicelab::python::bind_commands(module);
    dicelab::python::bind_state(module);
    dicelab::python::bind_environment(module);
}
