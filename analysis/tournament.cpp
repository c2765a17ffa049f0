#include "analysis/tournament.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/text.h"

namespace dicelab {
namespace {

double count_tables(const Seating& seating) {
    if (seating.repeats)
        return (std::pow(seating.entrants, seating.table_size) - seating.entrants) /
               (seating.first_matters ? 1 : seating.table_size);
    double orders = 1;
    for (int seat = 0; seat < seating.table_size; ++seat) orders *= seating.entrants - seat;
    if (seating.gauntlet) orders = orders * seating.table_size / seating.entrants;
    return seating.first_matters ? orders : orders / seating.table_size;
}

/// Adds every set of entrants that extends `chosen`, in each of its orders.
void add_tables(const Seating& seating, std::vector<int> chosen, std::vector<std::vector<int>>& tables) {
    const int missing = seating.table_size - static_cast<int>(chosen.size());
    if (missing == 0) {
        do {
            tables.push_back(chosen);
        } while (std::next_permutation(chosen.begin() + (seating.first_matters ? 0 : 1), chosen.end()));
        return;
    }
    const int last = chosen.empty() && seating.gauntlet ? 0 : seating.entrants - missing;
    const int first = chosen.empty() ? 0 : chosen.back() + 1;
    chosen.push_back(first);
    for (; chosen.back() <= last; ++chosen.back()) add_tables(seating, chosen, tables);
}

bool is_first_rotation(const std::vector<int>& table) {
    std::vector<int> turned = table;
    for (std::size_t i = 1; i < table.size(); ++i) {
        std::rotate(turned.begin(), turned.begin() + 1, turned.end());
        if (turned < table) return false;
    }
    return true;
}

void add_tables_with_repeats(const Seating& seating, std::vector<std::vector<int>>& tables) {
    std::vector<int> table(seating.table_size);
    for (int carry = 0; carry >= 0;) {
        const std::size_t distinct = std::set(table.begin(), table.end()).size();
        if (distinct > 1 && distinct < table.size() && (seating.first_matters || is_first_rotation(table)))
            tables.push_back(table);
        for (carry = seating.table_size - 1; carry >= 0 && ++table[carry] == seating.entrants; --carry)
            table[carry] = 0;
    }
}

/// Searches breadth first, so the first way back to `start` is a shortest.
std::vector<int> cycle_through(int start, const std::vector<std::vector<int>>& beaten) {
    std::vector<int> reached_from(beaten.size(), -1);
    std::vector<int> queue{start};
    for (std::size_t i = 0; i < queue.size() && reached_from[start] < 0; ++i) {
        for (const int next : beaten[queue[i]]) {
            if (reached_from[next] >= 0) continue;
            reached_from[next] = queue[i];
            queue.push_back(next);
        }
    }
    if (reached_from[start] < 0) return {};
    std::vector<int> cycle{start};
    for (int at = reached_from[start]; at != start; at = reached_from[at]) cycle.insert(cycle.begin() + 1, at);
    return cycle;
}

}  // namespace

std::vector<std::vector<int>> seat_tables(const Seating& seating) {
    const int fewest = seating.repeats ? 2 : seating.table_size;
    if (seating.entrants < fewest || seating.entrants > kMostEntrants) {
        throw InputError("a tournament with {} at a table needs {} to {} entrants, not {}", seating.table_size, fewest,
                         kMostEntrants, seating.entrants);
    }
    std::vector<std::vector<int>> tables;
    if (count_tables(seating) <= kMostMatchups) {
        add_tables(seating, {}, tables);
        if (seating.repeats) add_tables_with_repeats(seating, tables);
    }
    if (const double count = std::max(count_tables(seating), static_cast<double>(tables.size()));
        count > kMostMatchups) {
        throw InputError("this tournament has {:.0f} matchups, and the limit is {}; use fewer entrants{}", count,
                         with_commas(kMostMatchups),
                         seating.repeats ? " or smaller tables" : ", smaller tables or --gauntlet");
    }
    return tables;
}

std::vector<std::string> entrant_labels(const Study& study) {
    std::vector<std::string> labels;
    for (std::size_t matchup = 0; matchup < study.facts.size(); ++matchup) {
        const auto& entrants = study.plan.matchups[matchup].entrants;
        for (std::size_t seat = 0; seat < entrants.size(); ++seat) {
            labels.resize(std::max<std::size_t>(labels.size(), entrants[seat] + 1));
            labels[entrants[seat]] = study.facts[matchup].labels[seat];
        }
    }
    return labels;
}

CrossTable cross_table(const Study& study) {
    const std::size_t size = entrant_labels(study).size();
    CrossTable table(size, std::vector<Encounter>(size));
    for (std::size_t matchup = 0; matchup < study.facts.size(); ++matchup) {
        const auto& entrants = study.plan.matchups[matchup].entrants;
        const Estimates estimates = study.estimates(matchup);
        for (int seat = 0; seat < estimates.players(); ++seat) {
            const Estimate rate = estimates.contest_win_rate(seat);
            for (const int other : entrants) {
                if (other == entrants[seat]) continue;
                // Each table counts alike, however long it was played. Errors add, as the tables share their dice.
                Encounter& encounter = table[entrants[seat]][other];
                encounter = {encounter.wins + rate.value, encounter.error + rate.error, true};
            }
        }
    }
    return table;
}

std::vector<int> significant_cycle(const CrossTable& table, double confidence) {
    const int size = static_cast<int>(table.size());
    const double z = simultaneous_bound(confidence, table.size() * (table.size() - 1) / 2);
    std::vector<std::vector<int>> beaten(size);
    for (int i = 0; i < size; ++i) {
        for (int j = 0; j < size; ++j) {
            if (table[i][j].wins - table[j][i].wins > z * (table[i][j].error + table[j][i].error))
                beaten[i].push_back(j);
        }
    }
    std::vector<int> shortest;
    for (int start = 0; start < size; ++start) {
        const std::vector<int> cycle = cycle_through(start, beaten);
        if (!cycle.empty() && (shortest.empty() || cycle.size() < shortest.size())) shortest = cycle;
    }
    return shortest;
}

}  // namespace dicelab
