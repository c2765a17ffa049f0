#include <dicelab/dicelab.h>

#include <iostream>

int main() {
    using dicelab::api::execute;
    const auto sweep = execute({"sweep", "run-for-it", {"threshold:{t}", "optimal"}, {{"vary", "t=5..30:5"}}}).table;
    const auto exact = execute({"solve", "run-for-it", {"threshold:10", "optimal"}}).table;
    const auto advice = execute({"advise", "run-for-it", {}, {{"from", "35,60"}, {"run", 3}}}).table;
    std::cout << sweep["win_rate"].number(2) << ' ' << exact["win_rate"].number(0) << ' '
              << advice["win_chance"].number(0) << '\n';
}
