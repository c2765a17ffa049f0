#include <numeric>

#include "analysis/ratings.h"
#include "analysis/tournament.h"
#include "api/summary/summary.h"
#include "api/summary/wording.h"
#include "base/text.h"

namespace dicelab::api {

std::string describe_equilibrium(const Study& study, const Equilibrium& equilibrium) {
    constexpr std::size_t kMostListed = 8;
    const std::vector<std::string> names = display_names(entrant_labels(study));
    const std::vector<double>& shares = equilibrium.shares;
    std::vector<std::size_t> order(names.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](auto a, auto b) { return shares[a] > shares[b]; });
    std::erase_if(order, [&](std::size_t entrant) { return shares[entrant] == 0; });
    std::vector<std::string> parts;
    for (std::size_t i = 0; i < std::min(order.size(), kMostListed); ++i)
        parts.push_back(fmt::format("{} in {:.1f}% of games", names[order[i]], 100 * shares[order[i]]));
    if (order.size() > kMostListed) parts.push_back(fmt::format("and {} more", order.size() - kMostListed));

    const double even = 1.0 / study.facts[0].players();
    const double z = simultaneous_bound(study.plan.confidence, names.size());
    double gain = 0;
    for (const Estimate& rate : equilibrium.win_rates)
        gain = std::max(gain, std::min(1.0, rate.value + z * rate.error) - even);
    const std::string settled = order.size() == 1 ? names[order[0]] : "a mix: " + join(parts, ", ");
    return fmt::format(
        "Rational players would settle on {}. At {} confidence, a change to another entrant gains {}.\n", settled,
        percent(study.plan.confidence),
        gain <= 0 ? "nothing"
                  : fmt::format("at most {:.{}f} percentage points of win rate", 100 * gain, decimals_for(100 * gain)));
}

std::string describe_tournament(const Study& study, std::span<const Rating> ratings) {
    constexpr std::size_t kMostShown = 12;
    const std::vector<std::string> names = display_names(entrant_labels(study));
    const CrossTable table = cross_table(study);
    std::vector<std::size_t> order(ratings.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](auto a, auto b) { return ratings[a].rank < ratings[b].rank; });
    order.resize(std::min(order.size(), kMostShown));

    std::vector<std::vector<std::string>> rows{{"", "", "Elo"}};
    for (const std::size_t entrant : order) {
        rows[0].push_back(fmt::format("vs {}", rows.size()));
        std::vector<std::string> row{std::to_string(rows.size()), names[entrant], range(ratings[entrant].elo)};
        for (const std::size_t other : order) {
            const double decided = table[entrant][other].wins + table[other][entrant].wins;
            row.push_back(table[entrant][other].met && decided > 0
                              ? fmt::format("{:.1f}%", 100 * table[entrant][other].wins / decided)
                              : "-");
        }
        rows.push_back(std::move(row));
    }
    std::string text = fmt::format(
        "Each row's share of the {} that it or the other won{}:\n{}", contests(study),
        names.size() > order.size() ? fmt::format(", for the best {} of {}", order.size(), names.size()) : "",
        columns(rows));
    const std::vector<int> cycle = significant_cycle(table, study.plan.confidence);
    if (cycle.empty()) return text + "There is no significant cycle.\n" + describe_first_mover(study);
    text += "There is a significant cycle, which one rating each cannot show: " + names[cycle[0]];
    for (std::size_t i = 1; i <= cycle.size(); ++i)
        text += (i == 1 ? " beats " : ", which beats ") + names[cycle[i % cycle.size()]];
    return text + ".\n" + describe_first_mover(study);
}

}  // namespace dicelab::api
