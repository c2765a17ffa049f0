#include "strategies/turn/exact/circuit.h"

#include <algorithm>
#include <map>

#include "base/interrupt.h"
#include "sim/turn/component_search.h"
#include "sim/turn/strategy.h"

namespace dicelab::turn {
namespace {

/// A link names a cell by a provisional number, some rows ahead.
struct Link {
    int rows;
    std::uint32_t cell;

    // NOLINTNEXTLINE(modernize-use-nullptr): it misreads the generated comparison
    friend auto operator<=>(const Link&, const Link&) = default;
};

/// Nodes keep their numbers, the cells of stopping and busting follow, and then the menus.
struct Wiring {
    explicit Wiring(const Graph& its_graph)
        : graph(its_graph),
          stop(static_cast<std::uint32_t>(graph.nodes.size())),
          first_menu(stop + 2 + static_cast<std::uint32_t>(graph.penalties.size())),
          links(first_menu) {
        std::vector<Link> offers;
        offers.reserve(graph.offers.size());
        for (const Offer& offer : graph.offers) offers.push_back(offer.empty() ? Link{0, stop + 1} : menu_for(offer));
        for (std::size_t node = 0; node < graph.nodes.size(); ++node) {
            for (const Branch& branch : graph.nodes[node].branches) links[node].push_back(offers[branch.offer]);
        }
    }

    Link menu_for(Offer offer) {
        std::stable_sort(offer.begin(), offer.end(), [&](auto& a, auto& b) { return is_preferred(graph, a, b); });
        const int shared_gain =
            std::min_element(offer.begin(), offer.end(), [](auto& a, auto& b) { return a.gain < b.gain; })->gain;
        std::vector<Link> menu;
        for (const Choice& choice : offer) {
            const auto kinds_below = std::upper_bound(graph.penalties.begin(), graph.penalties.end(), choice.penalty) -
                                     graph.penalties.begin();
            const std::uint32_t bust = stop + 1 + static_cast<std::uint32_t>(kinds_below);
            menu.push_back({(choice.gain - shared_gain) / graph.unit, choice.goes_on() ? choice.next
                                                                      : choice.stops() ? stop
                                                                                       : bust});
        }
        const auto [known, is_new] = menus.try_emplace(menu, links.size());
        if (is_new) links.push_back(std::move(menu));
        return {shared_gain / graph.unit, known->second};
    }

    bool is_ending(std::uint32_t cell) const { return cell >= stop && cell < first_menu; }

    std::vector<std::vector<std::uint32_t>> within_row() const {
        std::vector<std::vector<std::uint32_t>> same_row(links.size());
        for (std::size_t cell = 0; cell < links.size(); ++cell) {
            for (const Link link : links[cell]) {
                if (link.rows == 0) same_row[cell].push_back(link.cell);
            }
        }
        return same_row;
    }

    const Graph& graph;
    std::uint32_t stop;
    std::uint32_t first_menu;
    std::vector<std::vector<Link>> links;  // There is a list for each cell.
    std::map<std::vector<Link>, std::uint32_t> menus;
};

/// Returns whether every play has left the loop of these cells within a few hundred passes, but for a negligible
/// chance.
bool is_left_soon(const Circuit& circuit, std::uint32_t first, std::uint32_t size) {
    constexpr int kMostPasses = 400;
    std::vector<double> staying(size, 1);
    for (int pass = 0; pass < kMostPasses; ++pass) {
        throw_if_interrupted();
        for (std::uint32_t cell = 0; cell < size; ++cell) {
            const Circuit::Cell& own = circuit.cells[first + cell];
            double chance = 0;
            for (std::uint32_t i = own.first; i < own.last; ++i) {
                const std::uint32_t next = circuit.operands[i] - first;
                if (next >= size) continue;
                chance = own.is_roll ? chance + circuit.chances[i] * staying[next] : std::max(chance, staying[next]);
            }
            staying[cell] = chance;
        }
        if (*std::max_element(staying.begin(), staying.end()) < 1e-16) return true;
    }
    return false;
}

void mark_slow_loops(Circuit& circuit) {
    std::vector<Circuit::Cell>& cells = circuit.cells;
    for (std::uint32_t first = 0, last = 1; first < cells.size(); first = last++) {
        if (cells[first].loop == 0) continue;
        while (last < cells.size() && cells[last].loop == cells[first].loop) ++last;
        if (is_left_soon(circuit, first, last - first)) continue;
        for (std::uint32_t cell = first; cell < last; ++cell) cells[cell].is_slow = true;
    }
}

bool has_stop_for_each_gain(const Offer& offer) {
    const PlainChoices plain(offer);
    return plain.way_on == nullptr || plain.way_on->gain <= (plain.stop != nullptr ? plain.stop->gain : 0);
}

}  // namespace

bool is_preferred(const Graph& graph, const Choice& one, const Choice& other) {
    const auto order = [&](const Choice& choice) {
        return std::tuple(choice.kind, -choice.gain, choice.penalty,
                          choice.goes_on() ? ~graph.nodes[choice.next].rank : 0);
    };
    return order(one) < order(other);
}

Circuit::Circuit(const Graph& graph)
    : reach(graph.most_gain / graph.unit),
      can_always_stop(std::all_of(graph.offers.begin(), graph.offers.end(), has_stop_for_each_gain)) {
    const Wiring wiring(graph);
    width = static_cast<std::uint32_t>(wiring.links.size());
    stop = width - (wiring.first_menu - wiring.stop);
    first_bust = stop + 1;

    std::vector<std::uint32_t> place(width);
    std::vector<std::uint32_t> in_order;
    for (std::uint32_t ending = wiring.stop; ending < wiring.first_menu; ++ending)
        place[ending] = stop + ending - wiring.stop;
    for (const auto& component : components_of(wiring.within_row())) {
        const std::uint32_t loop = component.size() > 1 ? static_cast<std::uint32_t>(cells.size()) + 1 : 0;
        for (auto cell = component.rbegin(); cell != component.rend() && !wiring.is_ending(*cell); ++cell) {
            place[*cell] = static_cast<std::uint32_t>(cells.size());
            cells.push_back({.loop = loop, .is_roll = *cell < wiring.stop});
            in_order.push_back(*cell);
        }
    }
    cell_of_node.assign(place.begin(), place.begin() + wiring.stop);

    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
        const std::vector<Link>& links = wiring.links[in_order[cell]];
        cells[cell].first = static_cast<std::uint32_t>(operands.size());
        for (std::size_t i = 0; i < links.size(); ++i) {
            // A circuit whose rows are too large for this is refused before it is used.
            operands.push_back(static_cast<std::uint32_t>(links[i].rows) * width + place[links[i].cell]);
            stop_gains.push_back(links[i].cell == wiring.stop ? links[i].rows
                                                              : -std::numeric_limits<double>::infinity());
            chances.push_back(cells[cell].is_roll ? graph.nodes[in_order[cell]].branches[i].chance : 0);
            if (!cells[cell].is_roll || wiring.is_ending(links[i].cell)) continue;
            int& lead = cells[place[links[i].cell]].lead;
            lead = std::max(lead, links[i].rows);
        }
        cells[cell].last = static_cast<std::uint32_t>(operands.size());
    }
    mark_slow_loops(*this);
}

}  // namespace dicelab::turn
