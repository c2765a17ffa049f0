#pragma once

#include "dicelab/dicelab.h"
#include "python/core/functions.h"

#include "api/driver.h"
#include "python/core/interpreter.h"

namespace dicelab::python {

/// How the module differs from the program.
class FromPython final : public api::Driver {
  public:
    /// `call` is a `_request.Call`.
    explicit FromPython(const py::object& call);

    const api::Request& request() const { return request_; }

    void add_guests(Resources& resources) const override;
    std::vector<std::string> plotter() const override { return plotter_; }
    bool keeps_main_table() const override { return true; }

  private:
    api::Request request_;
    Guests guests_;
    std::vector<std::string> plotter_;
};

/// Calls `work` without the interpreter's lock, and raises its errors as Python's. In the main thread, signal
/// handlers run meanwhile and can stop it, if it heeds the flag of sim/interrupt.h.
void call_unlocked(const std::function<void()>& work, bool can_be_stopped = true);

}  // namespace dicelab::python
