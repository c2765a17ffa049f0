#pragma once

#include "python/core/calling.h"

namespace dicelab::python {

void bind_commands(py::module_& module);
void bind_environment(py::module_& module);

}  // namespace dicelab::python
