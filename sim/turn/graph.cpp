#include "sim/turn/graph.h"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "base/interrupt.h"
#include "base/text.h"
#include "sim/turn/absorbing_chain.h"
#include "sim/turn/component_search.h"

namespace dicelab::turn {
namespace {

using Links = std::vector<std::vector<std::uint32_t>>;

/// Returns, for each node, where it can go on to by a choice for which `counts(offer, choice)` holds.
template <class Counts>
Links links_of(const Graph& graph, Counts counts) {
    Links links(graph.nodes.size());
    for (std::size_t node = 0; node < links.size(); ++node) {
        for (const Branch& branch : graph.nodes[node].branches) {
            const Offer& offer = graph.offers[branch.offer];
            for (const Choice& choice : offer) {
                if (choice.goes_on() && counts(offer, choice)) links[node].push_back(choice.next);
            }
        }
    }
    return links;
}

void measure_amounts(Graph& graph) {
    std::set<int> penalties;
    int unit = 0;
    for (const Offer& offer : graph.offers) {
        for (const Choice& choice : offer) {
            graph.most_gain = std::max(graph.most_gain, choice.gain);
            unit = std::gcd(unit, choice.penalty == kHighestScore ? 0 : choice.gain + choice.penalty);
            if (choice.penalty > 0) penalties.insert(choice.penalty);
        }
    }
    graph.unit = std::max(unit, 1);
    graph.penalties.assign(penalties.begin(), penalties.end());
}

/// A gain on a way that leads back into its own component can be had again and again.
void find_most_points(Graph& graph) {
    constexpr int kUnknown = -1;
    std::vector<int> most(graph.nodes.size(), kUnknown);
    for (const auto& component : components_of(links_of(graph, [](auto&, auto&) { return true; }))) {
        int best = 0;
        for (const std::uint32_t node : component) {
            for (const Branch& branch : graph.nodes[node].branches) {
                for (const Choice& choice : graph.offers[branch.offer]) {
                    const int later = choice.goes_on() ? most[choice.next] : 0;
                    if (later == kUnknown && choice.gain > 0) return;
                    best = std::max(best, choice.gain + later);
                }
            }
        }
        if (best > kHighestScore) return;
        for (const std::uint32_t node : component) most[node] = best;
    }
    graph.most_points = most[Graph::kOpening];
}

void order_nodes(Graph& graph) {
    for (const auto& component : components_of(links_of(graph, [](auto&, auto& choice) { return choice.gain == 0; }))) {
        graph.order.insert(graph.order.end(), component.rbegin(), component.rend());
    }
    std::reverse(graph.order.begin(), graph.order.end());
    for (std::uint32_t rank = 0; rank < graph.order.size(); ++rank) graph.nodes[graph.order[rank]].rank = rank;
}

/// Follows the steps that leave no choice. Those of a component lead to each other, so they are solved together.
void find_bust_chances(Graph& graph) {
    constexpr std::uint32_t kOutside = ~0U;
    const auto is_bust = [](const Choice& choice) { return choice.kind == Choice::Kind::bust; };
    std::vector<std::uint32_t> state_of(graph.nodes.size(), kOutside);
    for (const auto& component : components_of(links_of(graph, [](auto&offer, auto&) { return offer.size() == 1; }))) {
        for (std::uint32_t state = 0; state < component.size(); ++state) state_of[component[state]] = state;
        std::vector<AbsorbingChain::State> states(component.size());
        std::vector<double> chances(component.size());
        for (std::size_t state = 0; state < component.size(); ++state) {
            for (const Branch& branch : graph.nodes[component[state]].branches) {
                const Offer& offer = graph.offers[branch.offer];
                const bool goes_on = offer.size() == 1 && offer[0].goes_on();
                if (goes_on && state_of[offer[0].next] != kOutside) {
                    states[state].steps.push_back({state_of[offer[0].next], branch.chance});
                    continue;
                }
                states[state].exit += branch.chance;
                if (goes_on) chances[state] += branch.chance * graph.nodes[offer[0].next].bust_chance;
                if (std::all_of(offer.begin(), offer.end(), is_bust)) chances[state] += branch.chance;
            }
        }
        if (!states[0].steps.empty()) chances = AbsorbingChain(std::move(states)).values(std::move(chances));
        for (const std::uint32_t node : component)
            graph.nodes[node].bust_chance = chances[std::exchange(state_of[node], kOutside)];
    }
    // This rounds to a grid, so that an expression finds a chance of one half equal to 0.5, however its sum rounded.
    for (Node& node : graph.nodes) {
        constexpr double kGrid = 0x1p30 * 2187 * 25;
        const double on_grid = std::round(node.bust_chance * kGrid) / kGrid;
        if (std::abs(on_grid - node.bust_chance) < 2e-15) node.bust_chance = on_grid;
    }
}

std::string describe_effect(const Graph& graph, std::uint32_t node, const Choice& choice) {
    if (choice.kind == Choice::Kind::bust) {
        return choice.penalty == 0
                   ? "bust"
                   : "bust and lose " + (choice.penalty == kHighestScore ? "all" : std::to_string(choice.penalty));
    }
    std::string text = choice.gain == 0 ? "" : fmt::format("take {} and ", choice.gain);
    if (choice.stops()) return text + (choice.finish == Choice::kNoFinish ? "stop" : "finish");
    std::vector<std::string> kept;
    for (const Face& face : graph.nodes[choice.next].kept) kept.push_back(to_text(face));
    if (!kept.empty()) text += fmt::format("keep {} and ", join(kept, "-"));
    text += "go on";
    const std::vector<int>& after = graph.nodes[choice.next].memory;
    for (std::size_t i = 0; i < after.size(); ++i) {
        if (after[i] != graph.nodes[node].memory[i])
            text += fmt::format("{} {}={}", text.ends_with(" on") ? " with" : "", graph.memory_names[i], after[i]);
    }
    return text;
}

}  // namespace

void Graph::gather_branches(std::uint32_t node) {
    const Pool& pool = pool_of(node);
    std::vector<std::uint32_t> by_roll(pool.rolls());
    for (std::size_t roll = 0; roll < by_roll.size(); ++roll) by_roll[roll] = offer_after(node, roll);
    std::vector<std::uint32_t> distinct = by_roll;
    std::sort(distinct.begin(), distinct.end());
    distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
    std::vector<Branch>& own = nodes[node].branches;
    for (const std::uint32_t offer : distinct) {
        Branch& branch = own.emplace_back(Branch{offer});
        for (const Choice& choice : offers[offer]) {
            if (choice.stops()) branch.least_stop = std::min(branch.least_stop, choice.gain);
            branch.most_gain = std::max(branch.most_gain, choice.gain);
        }
    }
    for (std::size_t roll = 0; roll < by_roll.size(); ++roll) {
        by_roll[roll] = std::lower_bound(distinct.begin(), distinct.end(), by_roll[roll]) - distinct.begin();
        own[by_roll[roll]].chance += pool.chance(roll);
    }
    nodes[node].branch_of_roll = std::move(by_roll);
    std::vector<std::pair<double, std::size_t>> by_chance(own.size());
    for (std::size_t i = 0; i < own.size(); ++i) by_chance[i] = {-own[i].chance, i};
    std::sort(by_chance.begin(), by_chance.end());
    for (const auto& likely : by_chance) own[likely.second].number = static_cast<std::uint32_t>(branches++);
}

void Graph::complete() {
    measure_amounts(*this);
    find_most_points(*this);
    order_nodes(*this);
    if (!endless_node()) find_bust_chances(*this);
}

std::optional<std::uint32_t> Graph::endless_node() const {
    const Links links = links_of(*this, [](auto&, auto&) { return true; });
    std::vector<bool> can_end(nodes.size());
    const auto has_way_out = [&](std::uint32_t node) {
        return std::any_of(nodes[node].branches.begin(), nodes[node].branches.end(), [&](const Branch& branch) {
            const Offer& offer = offers[branch.offer];
            return offer.empty() || std::any_of(offer.begin(), offer.end(), [&](auto& choice) {
                       return !choice.goes_on() || can_end[choice.next];
                   });
        });
    };
    for (const auto& component : components_of(links)) {
        if (std::none_of(component.begin(), component.end(), has_way_out)) return component.front();
        for (const std::uint32_t node : component) can_end[node] = true;
    }
    return std::nullopt;
}

std::string Graph::name_of(std::uint32_t node, std::size_t roll, const Choice& choice) const {
    const std::vector<std::string>& names = wordings[nodes[node].wordings[roll]].names;
    if (names.empty() || names[choice.place].empty()) return describe_effect(*this, node, choice);
    const std::string& name = names[choice.place];
    if (choice.is_move() || std::count(names.begin(), names.end(), name) == 1) return name;
    return fmt::format("{} ({})", name, describe_effect(*this, node, choice));
}

std::string Graph::name_among(std::uint32_t node, std::size_t roll, std::span<const Choice> choices,
                              std::size_t place) const {
    std::string name = name_of(node, roll, choices[place]);
    if (!choices[place].is_move()) return name;
    const auto earlier =
        std::ranges::count_if(choices.first(place), [&](auto& other) { return name_of(node, roll, other) == name; });
    return earlier == 0 ? name : fmt::format("{} ({})", name, earlier + 1);
}

std::string memory_text(std::span<const std::string> names, std::span<const int> memory) {
    std::vector<std::string> parts;
    for (std::size_t i = 0; i < names.size(); ++i) parts.push_back(fmt::format("{}={}", names[i], memory[i]));
    return join(parts, " ");
}

}  // namespace dicelab::turn
