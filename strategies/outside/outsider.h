// Outsiders are plugins and bots. A game only describes its decisions in the terms of dicelab_plugin.h, and gets both.
#pragma once

#include <cstdint>
#include <span>

#include "strategies/game.h"
#include "strategies/outside/dicelab_plugin.h"

namespace dicelab {

/// Several threads may call an outsider at once.
class Outsider {
  public:
    virtual ~Outsider() = default;

    /// Returns the index of a legal choice, or throws a RunError.
    virtual int choose(const dicelab_decision& decision) const = 0;

    /// Does the same for a decision that has words in it. `json` gives the object that a bot gets in place of the
    /// fields.
    virtual int choose_worded(const dicelab_decision& decision, const std::function<std::string()>& /*json*/) const {
        return choose(decision);
    }
};

std::unique_ptr<Outsider> load_plugin(const StrategyRequest& request);
std::unique_ptr<Outsider> make_bot(const StrategyRequest& request);

/// Returns the outsider, made to pass its answers to the request's `on_answer` if that is set.
std::unique_ptr<Outsider> overheard(std::unique_ptr<Outsider> outsider, const StrategyRequest& request);

/// Fields refer to their values, which must outlive them.
inline dicelab_field number_field(const char* name, const int& value) { return {name, &value, 1, DICELAB_NUMBER}; }
inline dicelab_field flag_field(const char* name, const int& value) { return {name, &value, 1, DICELAB_FLAG}; }
inline dicelab_field list_field(const char* name, std::span<const int> values) {
    return {name, values.data(), static_cast<std::int32_t>(values.size()), DICELAB_LIST};
}

/// `Asking` is the game's strategy that puts each decision to the outsider with which it is made.
template <class Rules, class Strategy, class Asking>
std::vector<Kind<Rules, Strategy>> outside_kinds() {
    return {{{"plugin:FILE.so[,ARGS]", "a shared library behind dicelab_plugin.h"},
             [](const StrategyRequestFor<Rules>& request) { return std::make_shared<Asking>(load_plugin(request)); }},
            {{"bot:COMMAND", "another program, asked in JSON lines"},
             [](const StrategyRequestFor<Rules>& request) { return std::make_shared<Asking>(make_bot(request)); }}};
}

}  // namespace dicelab
