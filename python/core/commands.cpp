#include <pybind11/stl.h>
#include <cstring>
#include "python/core/bindings.h"

#include "api/commands/commands.h"

namespace dicelab::python {
namespace {

using Type = api::Column::Type;

py::object text_of(const std::string& text) {
    return py::reinterpret_steal<py::object>(
        PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "replace"));
}

/// Returns a column as bytes and not as arrays, so that the module suits any version of NumPy.
template <class Number>
py::tuple numbers_of(const api::Column& column, const char* dtype) {
    std::string values(column.cells.size() * sizeof(Number), '\0');
    std::string missing(column.cells.size(), '\0');
    for (std::size_t row = 0; row < column.cells.size(); ++row) {
        const Number* number = std::get_if<Number>(&column.cells[row]);
        number != nullptr ? void(std::memcpy(&values[row * sizeof(Number)], number, sizeof(Number)))
                          : void(missing[row] = 1);
    }
    return py::make_tuple(text_of(column.name), dtype, py::bytes(values), py::bytes(missing));
}

py::tuple column_of(const api::Column& column) {
    if (column.type == Type::flag) return numbers_of<bool>(column, "bool");
    if (column.type == Type::integer) return numbers_of<std::int64_t>(column, "int64");
    if (column.type == Type::seed) return numbers_of<std::uint64_t>(column, "uint64");
    if (column.type == Type::real) return numbers_of<double>(column, "float64");
    py::list texts;
    for (std::size_t row = 0; row < column.cells.size(); ++row) texts.append(text_of(column.text(row)));
    return py::make_tuple(text_of(column.name), "str", texts, py::bytes());
}

py::list table_of(const api::Table& table) {
    py::list columns;
    for (const api::Column& column : table.columns) columns.append(column_of(column));
    return columns;
}

py::tuple execute(const py::object& call, const py::object& on_progress) {
    const CountedCall counted;
    const FromPython asked(call);
    api::Context context{.frontend = &asked.frontend};
    // Ctrl-C is for the main thread's call alone.
    if (!is_main_thread()) context.stop = exit_token();
    if (!on_progress.is_none()) {
        context.on_progress = [&](const std::string& phase, double done, const std::string& note) {
            const InterpreterLock lock;
            try {
                call_python(on_progress, py::make_tuple(text_of(phase), done, text_of(note)));
            } catch (const py::error_already_set&) {
                throw Raised{std::current_exception()};
            }
        };
    }
    api::Result result;
    call_unlocked([&] { result = api::execute(asked.request, context); });
    py::dict others;
    for (const auto& [option, table] : result.others) others[text_of(option)] = table_of(table);
    return py::make_tuple(table_of(result.table), others, text_of(result.text), result.warnings,
                          text_of(result.summary));
}

py::list commands() {
    py::list all;
    for (const api::Command& command : api::all_commands()) {
        py::list options;
        for (const api::Option& option : command.options) {
            const char* takes = option.is_flag()                            ? "flag"
                                : option.repeats()                          ? "values"
                                : option.takes == api::Option::Takes::table ? "table"
                                                                            : "value";
            options.append(py::make_tuple(option.name, takes, option.help, option.default_value));
        }
        constexpr std::array kOperands{"game", "strategies", "inputs"};
        all.append(py::make_tuple(command.name, kOperands.at(static_cast<std::size_t>(command.operands)),
                                  command.summary, options));
    }
    return all;
}

py::tuple expert_play(const std::string& position, const std::string& roll, const std::string& game,
                      const std::vector<std::string>& rules, int turn, bool is_passed, const std::string& settings,
                      std::uint64_t seed, const std::string& network, int match_to, std::array<int, 2> match_score) {
    const CountedCall counted;
    api::ExpertPlay play;
    call_unlocked(
        [&] {
            play = api::expert_play(position, roll,
                                    {game, rules, turn, is_passed, settings, seed, network, match_to, match_score});
        },
        false);
    return py::make_tuple(play.steps, play.position, play.unused, play.win_chance);
}

}  // namespace

void bind_commands(py::module_& module) {
    module.def("execute", execute).def("commands", commands).def("expert_play", expert_play);
}

}  // namespace dicelab::python
