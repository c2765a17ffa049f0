#include <dicelab/dicelab.h>

#include <iostream>

int main() {
    dicelab::api::Request request{"run", "run-for-it", {"careful", "threshold:15"}, {{"games", 10'000}}};
    request.functions.emplace(
        "careful", [](const dicelab::api::Decision& decision) { return decision.number("points") >= 10 ? 0 : 1; });
    const auto table = dicelab::api::execute(request).table;
    std::cout << "careful won " << table["wins"].number(0) << " of " << table["games"].number(0) << " games\n";
}
