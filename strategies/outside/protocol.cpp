#include "strategies/outside/protocol.h"

#include <nlohmann/json.hpp>

namespace dicelab {
namespace {

using Json = nlohmann::ordered_json;

Json to_json(const dicelab_field* fields) {
    Json object = Json::object();
    for (; fields->name != nullptr; ++fields) {
        Json& value = object[fields->name];
        if (fields->shape == DICELAB_LIST) {
            value = Json::array_t(fields->values, fields->values + fields->count);
        } else if (fields->shape == DICELAB_FLAG) {
            value = *fields->values != 0;
        } else {
            value = *fields->values;
        }
    }
    return object;
}

}  // namespace

Protocol::Protocol(const StrategyRequest& request) {
    Json rules = Json::object();
    for (const RuleValue& rule : request.values.all())
        rules[rule.name] = rule.is_number ? Json(rule.value) : Json(rule.text);
    for (const RuleSpec& spec : request.game.rules) {
        if (spec.choices == kFlagChoices) rules[spec.name] = request.values[spec.name] != 0;
    }
    opening_ = Json{{"game", request.game.name}, {"rules", rules}}.dump(-1, ' ', false, Json::error_handler_t::replace);
    opening_.back() = ',';
}

std::string Protocol::line(const dicelab_decision& decision) const {
    Json object = to_json(decision.fields);
    object["seed"] = decision.seed;
    Json& choices = object["choices"];
    for (const dicelab_choice& choice : std::span(decision.choices, decision.choice_count)) {
        choices.push_back(choice.word != nullptr ? Json(choice.word) : to_json(choice.fields));
    }
    return line_of(object.dump());
}

}  // namespace dicelab
