#include "python/core/functions.h"

#include <algorithm>
#include <unordered_map>

#include "base/text.h"
#include "python/core/interpreter.h"
#include "strategies/outside/protocol.h"

namespace dicelab::python {
namespace {

/// Makes an object that holds Python objects and may end on any thread. Its deleter takes the interpreter's lock.
template <class Held, class... Values>
std::shared_ptr<Held> make_locked(Values&&... values) {
    return {new Held{std::forward<Values>(values)...}, [](Held* held) {
                const InterpreterLock lock;
                delete held;
            }};
}

py::object owned(PyObject* object) {
    if (object == nullptr) throw py::error_already_set();
    return py::reinterpret_steal<py::object>(object);
}

/// Turns a decision into the dict that a bot gets by reading its line. Use it only under the interpreter's lock.
class Dicts {
  public:
    Dicts(const StrategyRequest& request, std::vector<std::string> hidden)
        : hidden_(std::move(hidden)),
          loads_(py::module_::import("json").attr("loads")),
          opening_(loads_(Protocol(request).line_of(R"({"seed":0})"))) {
        PyDict_DelItemString(opening_.ptr(), "seed");
    }

    py::object of_fields(const dicelab_decision& decision) {
        py::object dict = owned(PyDict_Copy(opening_.ptr()));
        for (const dicelab_field* field = decision.fields; field->name != nullptr; ++field)
            set(dict, field->name, value_of(*field));
        set(dict, "seed", py::int_(decision.seed));
        const py::list choices(decision.choice_count);
        for (int i = 0; i < decision.choice_count; ++i) {
            const dicelab_choice& choice = decision.choices[i];
            py::object one = choice.word != nullptr ? word(choice.word) : py::dict();
            for (const dicelab_field* field = choice.fields; field != nullptr && field->name != nullptr; ++field)
                set(one, field->name, value_of(*field));
            PyList_SET_ITEM(choices.ptr(), i, one.release().ptr());
        }
        set(dict, "choices", choices);
        return dict;
    }

    /// Writing and reading JSON takes ten times as long as the rest, so each roll of each kind of turn is read once.
    py::object of_json(const dicelab_decision& decision, const std::function<std::string()>& json) {
        constexpr std::size_t kMostKept = 100'000;
        key_.clear();
        for (const dicelab_field* field = decision.fields; field->name != nullptr; ++field) {
            if (!changes(*field)) add_to_key(*field);
        }
        for (const dicelab_choice& choice : std::span(decision.choices, decision.choice_count)) {
            for (const dicelab_field* field = choice.fields; field->name != nullptr; ++field) add_to_key(*field);
        }
        if (known_.size() == kMostKept) known_.clear();
        // Another thread may run while Python does, so nothing of this object is relied on across that.
        const auto found = known_.find(key_);
        py::object dict =
            owned(PyDict_Copy((found != known_.end() ? found->second : read(std::string(key_), json())).ptr()));
        for (const dicelab_field* field = decision.fields; field->name != nullptr; ++field) {
            if (changes(*field)) set(dict, field->name, value_of(*field));
        }
        set(dict, "seed", py::int_(decision.seed));
        for (const char* list : {"roll", "choices"})
            set(dict, list, owned(PySequence_List(PyDict_GetItem(dict.ptr(), word(list).ptr()))));
        return dict;
    }

  private:
    static bool changes(const dicelab_field& field) {
        static constexpr std::array<std::string_view, 4> kChanging{"scores", "points", "round_number", "last_turn"};
        return std::find(kChanging.begin(), kChanging.end(), field.name) != kChanging.end();
    }

    void add_to_key(const dicelab_field& field) {
        key_.append(reinterpret_cast<const char*>(field.values), field.count * sizeof(std::int32_t));
    }

    py::object read(std::string key, const std::string& json) {
        py::object dict = owned(PyDict_Copy(opening_.ptr()));
        dict.attr("update")(loads_(json));
        for (const std::string& name : hidden_) dict.attr("pop")(name, py::none());
        return known_[std::move(key)] = dict;
    }

    static py::object value_of(const dicelab_field& field) {
        if (field.shape == DICELAB_FLAG) return py::bool_(*field.values != 0);
        if (field.shape == DICELAB_NUMBER) return py::int_(*field.values);
        py::list values(field.count);
        for (int i = 0; i < field.count; ++i)
            PyList_SET_ITEM(values.ptr(), i, py::int_(field.values[i]).release().ptr());
        return values;
    }

    struct Word {
        py::object text;
        bool is_hidden;
    };

    /// Names outlast the strategy that gives them, so their addresses tell them apart.
    const Word& known_word(const char* name) {
        const auto found = words_.find(name);
        if (found != words_.end()) return found->second;
        return words_[name] = {owned(PyUnicode_InternFromString(name)),
                               std::find(hidden_.begin(), hidden_.end(), name) != hidden_.end()};
    }

    const py::object& word(const char* name) { return known_word(name).text; }

    void set(const py::object& dict, const char* name, const py::object& value) {
        const Word& key = known_word(name);
        if (!key.is_hidden && PyDict_SetItem(dict.ptr(), key.text.ptr(), value.ptr()) != 0)
            throw py::error_already_set();
    }

    std::vector<std::string> hidden_;
    py::object loads_;
    py::object opening_;  // This dict has the game and its rules.
    std::unordered_map<const char*, Word> words_;
    std::unordered_map<std::string, py::object> known_;
    std::string key_;
};

class Function final : public Outsider {
  public:
    Function(std::shared_ptr<py::object> function, const StrategyRequest& request, std::vector<std::string> hidden)
        : function_(std::move(function)), label_(quote(request.entrant.label)) {
        const InterpreterLock lock;
        dicts_ = make_locked<Dicts>(request, std::move(hidden));
    }

    int choose(const dicelab_decision& decision) const override {
        return ask(decision, [&] { return dicts_->of_fields(decision); });
    }

    int choose_worded(const dicelab_decision& decision, const std::function<std::string()>& json) const override {
        return ask(decision, [&] { return dicts_->of_json(decision, json); });
    }

  private:
    template <class MakeDict>
    int ask(const dicelab_decision& decision, MakeDict make_dict) const {
        const InterpreterLock lock;
        try {
            const py::object dict = make_dict();
            const py::object answer = call_python(*function_, py::make_tuple(dict));
            if (is_flag(answer)) {
                throw InputError(
                    "the function {} returned {}, which does not say which choice it means. It must return the index "
                    "of one among decision[\"choices\"]. Where those are stop and roll, write: 0 if should_stop else 1",
                    label_, std::string(py::repr(answer)));
            }
            const Py_ssize_t index = index_in(answer);
            if (index >= 0 && index < decision.choice_count) return static_cast<int>(index);
            throw InputError(
                "the function {} returned {}; it must return the index of a choice, 0 to {}. It was asked:\n  {}",
                label_, printable(std::string(py::repr(answer))), decision.choice_count - 1,
                printable(std::string(py::repr(dict))));
        } catch (const py::error_already_set&) {
            throw Raised{std::current_exception()};
        }
    }

    /// A comparison gives a flag, and True would be the second choice, which is to roll on where there is a stop.
    static bool is_flag(const py::object& answer) {
        return PyBool_Check(answer.ptr()) || std::string_view(Py_TYPE(answer.ptr())->tp_name).starts_with("numpy.bool");
    }

    /// Returns the answer as an index, which is negative unless the answer is a whole number.
    static Py_ssize_t index_in(const py::object& answer) {
        const Py_ssize_t index = PyNumber_AsSsize_t(answer.ptr(), nullptr);
        if (index < 0) PyErr_Clear();
        return index;
    }

    std::shared_ptr<py::object> function_;
    std::string label_;
    std::shared_ptr<Dicts> dicts_;
};

}  // namespace

std::shared_ptr<const Guest> guest_of(py::object function, bool is_tabled) {
    const auto make = [held = make_locked<py::object>(std::move(function))](const StrategyRequest& request,
                                                                            std::vector<std::string> hidden) {
        return std::make_unique<Function>(held, request, std::move(hidden));
    };
    return std::make_shared<Guest>(Guest{is_tabled, make});
}

}  // namespace dicelab::python
