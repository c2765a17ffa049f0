#include "api/functions.h"

#include "base/text.h"
#include "strategies/outside/guest.h"

namespace dicelab::api {
namespace {

const dicelab_field& field_of(const dicelab_field* fields, std::string_view key) {
    std::vector<std::string> keys;
    for (const dicelab_field* field = fields; field != nullptr && field->name != nullptr; ++field) {
        if (field->name == key) return *field;
    }
    for (; fields != nullptr && fields->name != nullptr; ++fields) keys.emplace_back(fields->name);
    throw std::out_of_range(fmt::format("there is no key {} here; the keys are: {}", quote(key), join(keys, ", ")));
}

int number_in(const dicelab_field& field) {
    if (field.shape == DICELAB_LIST)
        throw std::out_of_range(fmt::format("the key {} is a list, and no number", field.name));
    return *field.values;
}

const dicelab_choice& choice_at(const dicelab_decision& decision, int choice) {
    if (choice < 0 || choice >= decision.choice_count)
        throw std::out_of_range(fmt::format("there is no choice {} among {}", choice, decision.choice_count));
    return decision.choices[choice];
}

class CalledFunction final : public Outsider {
  public:
    CalledFunction(Strategy function, std::string label) : function_(std::move(function)), label_(std::move(label)) {}

    int choose(const dicelab_decision& decision) const override {
        const std::int64_t choice = function_(Decision(decision));
        if (choice >= 0 && choice < decision.choice_count) return static_cast<int>(choice);
        throw InputError("the function {} returned {}; it must return the index of a choice, 0 to {}", quote(label_),
                         choice, decision.choice_count - 1)
            .about("strategies");
    }

  private:
    Strategy function_;
    std::string label_;
};

}  // namespace

int Decision::number(std::string_view key) const { return number_in(field_of(asked_.fields, key)); }

std::span<const std::int32_t> Decision::list(std::string_view key) const {
    const dicelab_field& field = field_of(asked_.fields, key);
    return {field.values, static_cast<std::size_t>(field.count)};
}

int Decision::choices() const { return asked_.choice_count; }

std::string_view Decision::word_of_choice(int choice) const {
    const char* word = choice_at(asked_, choice).word;
    return word != nullptr ? word : "";
}

int Decision::number_of_choice(int choice, std::string_view key) const {
    return number_in(field_of(choice_at(asked_, choice).fields, key));
}

std::uint32_t Decision::seed() const { return asked_.seed; }

Guests guests_of(const Request& request) {
    Guests guests;
    for (const auto& named : request.functions) {
        const auto make = [function = named.second](const StrategyRequest& asked,
                                                    const std::vector<std::string>& /*hidden*/) {
            return std::make_unique<CalledFunction>(function, asked.entrant.label);
        };
        guests[named.first] = std::make_shared<Guest>(Guest{false, make});
    }
    return guests;
}

}  // namespace dicelab::api
