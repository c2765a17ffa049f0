#include "analysis/distill/decisions.h"

namespace dicelab {

void DecisionTable::end_decision(double best, double count) {
    for (std::size_t option = begin_of(decisions()); option < loss.size(); ++option)
        loss[option] = static_cast<float>(best) - loss[option];
    ends.push_back(static_cast<std::uint32_t>(loss.size()));
    times.push_back(static_cast<float>(count));
}

void DecisionTable::append(const DecisionTable& more) {
    const auto add = [](auto& own, const auto& others) { own.insert(own.end(), others.begin(), others.end()); };
    for (const std::uint32_t end : more.ends) ends.push_back(static_cast<std::uint32_t>(loss.size()) + end);
    terms.resize(std::max(terms.size(), more.terms.size()));
    for (std::size_t term = 0; term < more.terms.size(); ++term) add(terms[term], more.terms[term]);
    add(base, more.base);
    add(loss, more.loss);
    add(goes_on, more.goes_on);
    add(times, more.times);
    games += more.games;
}

}  // namespace dicelab
