#include <pybind11/stl.h>
#include <mutex>
#include "python/core/bindings.h"

#include "api/environment.h"

namespace dicelab::python {
namespace {

/// Python makes the arrays, and this fills them.
class Games {
  public:
    Games(const py::object& call, std::size_t games) : asked_(call), games_(games) {
        call_unlocked([&] { environment_.emplace(asked_.request, api::Context{.frontend = &asked_.frontend}, games); });
    }

    const api::Environment& environment() const { return environment_.value(); }

    py::list observed() const {
        py::list all;
        for (const Observed& one : environment().observed()) all.append(py::make_tuple(one.name, one.least, one.most));
        return all;
    }

    void reset(std::optional<std::uint64_t> seed, const py::buffer& observations, const py::buffer& masks) {
        const api::Environment::View view = view_of(observations, masks);
        alone([&] { environment_.value().reset(seed, view); });
    }

    void step(const py::buffer& actions, bool refuses_illegal, bool goes_on, const py::buffer& observations,
              const py::buffer& masks, const py::buffer& rewards, const py::buffer& ended, const py::buffer& illegal,
              const py::buffer& last_observations) {
        const api::Environment::View view = view_of(observations, masks);
        const api::Environment::Results results{rows_of<float>(rewards), rows_of<bool>(ended), rows_of<bool>(illegal),
                                                rows_of<float>(last_observations, environment().observed().size())};
        const std::span<const std::int64_t> choices = rows_of<std::int64_t>(actions);
        alone([&] { environment_.value().step(choices, refuses_illegal, goes_on, view, results); });
    }

    std::string text(std::size_t game) {
        std::string found;
        alone([&] { found = environment().text(game); });
        return found;
    }

  private:
    template <class Number>
    std::span<Number> rows_of(const py::buffer& buffer, std::size_t width = 1) const {
        const py::buffer_info info = buffer.request();
        if (std::cmp_not_equal(info.size, games_ * width) || info.itemsize != sizeof(Number) ||
            PyBuffer_IsContiguous(info.view(), 'C') == 0)
            throw py::value_error("an array has the wrong shape");
        return {static_cast<Number*>(info.ptr), games_ * width};
    }

    api::Environment::View view_of(const py::buffer& observations, const py::buffer& masks) const {
        return {rows_of<float>(observations, environment().observed().size()),
                rows_of<std::int8_t>(masks, environment().actions())};
    }

    /// One game's step is over sooner than a handler for Ctrl-C is set up.
    void alone(const std::function<void()>& work) {
        call_unlocked(
            [&] {
                const std::unique_lock lock(mutex_, std::try_to_lock);
                if (!lock) throw RunError("an environment takes one call at a time");
                work();
            },
            games_ > 1);
    }

    FromPython asked_;
    std::size_t games_;
    std::optional<api::Environment> environment_;
    std::mutex mutex_;
};

}  // namespace

void bind_environment(py::module_& module) {
    const py::call_guard<CountedCall> counted;
    py::class_<Games>(module, "Games")
        .def(py::init<const py::object&, std::size_t>(), counted)
        .def("warnings", [](const Games& games) { return games.environment().warnings(); })
        .def("actions", [](const Games& games) { return games.environment().actions(); })
        .def("observed", &Games::observed)
        .def("reset", &Games::reset, counted)
        .def("step", &Games::step, counted)
        .def("text", &Games::text, counted);
}

}  // namespace dicelab::python
