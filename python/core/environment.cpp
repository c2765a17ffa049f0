#include <pybind11/stl.h>

#include "python/core/bindings.h"

#include "api/learning/environment.h"
#include "base/stopwatch.h"

namespace dicelab::python {
namespace {

using api::Environment;

/// Python makes the arrays, and this fills them.
class Games {
  public:
    Games(const py::object& call, std::size_t lanes) {
        const FromPython asked(call);
        const api::Context context{.frontend = &asked.frontend};
        api::Call own(context);
        call_unlocked([&] { environment_.emplace(asked.request, own, lanes); });
        warnings_ = own.result.warnings;
    }

    Games(const Games& other) {
        other.alone([&] { environment_ = other.environment_; });
    }

    const std::vector<std::string>& warnings() const { return warnings_; }
    const Environment& environment() const { return environment_.value(); }

    py::list observed() const {
        py::list all;
        for (const Observed& one : environment().observed()) all.append(py::make_tuple(one.name, one.least, one.most));
        return all;
    }

    /// `own_seeds` gives lanes a deck of their own.
    void reset(std::optional<std::uint64_t> common_seed, const std::map<std::size_t, std::uint64_t>& own_seeds,
               const py::buffer& chosen, const py::buffer& observations, const py::buffer& masks) {
        const Environment::View view = view_of(observations, masks);
        const std::span<const bool> is_chosen = rows_of<bool>(chosen);
        alone([&] {
            Environment& games = environment_.value();
            if (common_seed) games.seed_all(*common_seed);
            for (const auto& [lane, seed] : own_seeds) games.lanes.at(lane).own_deck = {seed};
            games.reset(is_chosen, view);
        });
    }

    void step(const py::buffer& actions, bool refuses_illegal, int autoreset, const py::buffer& observations,
              const py::buffer& masks, const py::buffer& rewards, const py::buffer& ended, const py::buffer& illegal,
              const py::buffer& last_observations) {
        const Environment::View view = view_of(observations, masks);
        const Environment::Results results{rows_of<float>(rewards), rows_of<bool>(ended), rows_of<bool>(illegal),
                                           rows_of<float>(last_observations, environment().observed().size())};
        const std::span<const std::int64_t> choices = rows_of<std::int64_t>(actions);
        alone([&] {
            environment_.value().step(choices, refuses_illegal, static_cast<Environment::Autoreset>(autoreset), view,
                                      results);
        });
    }

    std::optional<api::GameInProgress> game(std::size_t lane) const {
        std::optional<api::GameInProgress> found;
        alone([&] { found = environment().lanes.at(lane).game; });
        return found;
    }

    /// These two turn all that changes into plain values for a pickle, and back.
    using StoredDeck = std::pair<std::uint64_t, std::uint64_t>;
    using StoredKey = std::tuple<std::uint64_t, std::uint64_t, std::uint32_t>;
    using StoredLane = std::tuple<std::optional<StoredGame>, StoredKey, std::size_t, std::optional<StoredDeck>>;
    using Stored = std::pair<StoredDeck, std::vector<StoredLane>>;

    Stored store() const {
        const Games copy(*this);
        const Environment& games = copy.environment();
        Stored stored{{games.common_deck.seed, games.common_deck.dealt}, {}};
        for (const Environment::Lane& lane : games.lanes) {
            stored.second.emplace_back(
                lane.game ? std::optional(store_game(*lane.game)) : std::nullopt,
                StoredKey(lane.key.seed, lane.key.set, lane.key.deal), lane.choices,
                lane.own_deck ? std::optional(StoredDeck(lane.own_deck->seed, lane.own_deck->dealt)) : std::nullopt);
        }
        return stored;
    }

    void restore(const Stored& stored) {
        Environment& games = environment_.value();
        games.common_deck = {stored.first.first, stored.first.second};
        for (std::size_t i = 0; i < stored.second.size(); ++i) {
            const auto& [game, key, choices, deck] = stored.second[i];
            Environment::Lane& lane = games.lanes.at(i);
            if (game) lane.game = restore_game(games.variant(), *game);
            lane.key = {std::get<0>(key), std::get<1>(key), std::get<2>(key)};
            lane.choices = choices;
            if (deck) lane.own_deck = {deck->first, deck->second};
        }
    }

  private:
    template <class Number>
    std::span<Number> rows_of(const py::buffer& buffer, std::size_t width = 1) const {
        const py::buffer_info info = buffer.request();
        const std::size_t size = environment().lanes.size() * width;
        if (std::cmp_not_equal(info.size, size) || info.itemsize != sizeof(Number) ||
            PyBuffer_IsContiguous(info.view(), 'C') == 0)
            throw py::value_error("an array has the wrong shape");
        return {static_cast<Number*>(info.ptr), size};
    }

    Environment::View view_of(const py::buffer& observations, const py::buffer& masks) const {
        return {rows_of<float>(observations, environment().observed().size()),
                rows_of<std::int8_t>(masks, environment().actions())};
    }

    /// Setting up the watch for Ctrl-C takes as long as a hundred steps, so it is left out while calls are quick.
    void alone(const std::function<void()>& work) const {
        constexpr double kQuickSeconds = 0.01;
        const Stopwatch stopwatch;
        call_unlocked(
            [&] {
                const std::unique_lock lock(mutex_, std::try_to_lock);
                if (!lock) throw RunError("an environment takes one call at a time");
                work();
            },
            !was_quick_ || environment().lanes.size() > kMostQuickLanes);
        was_quick_ = stopwatch.seconds() < kQuickSeconds;
    }

    static constexpr std::size_t kMostQuickLanes = 4096;
    mutable bool was_quick_ = false;
    std::optional<Environment> environment_;
    std::vector<std::string> warnings_;
    mutable std::mutex mutex_;
};

}  // namespace

void bind_environment(py::module_& module) {
    const py::call_guard<CountedCall> counted;
    py::class_<Games>(module, "Games")
        .def(py::init<const py::object&, std::size_t>(), counted)
        .def(
            "copy", [](const Games& games) { return std::make_unique<Games>(games); }, counted)
        .def("warnings", &Games::warnings)
        .def("actions", [](const Games& games) { return games.environment().actions(); })
        .def("observed", &Games::observed)
        .def("reset", &Games::reset, counted)
        .def("step", &Games::step, counted)
        .def("game", &Games::game, counted)
        .def("store", &Games::store, counted)
        .def("restore", &Games::restore, counted);
}

}  // namespace dicelab::python
