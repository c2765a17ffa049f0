// This file finds the strongly connected components of a graph, which are the parts that must be worked out together.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

namespace dicelab::turn {

/// Runs Tarjan's search without recursion. Vertices are small numbers, and more may appear as it goes.
class ComponentSearch {
  public:
    using Vertex = std::uint32_t;

    /// `next(vertex, cursor)` gives the successors of a vertex one by one, and then none; the cursor is its own, from
    /// 0. `found(vertices)` gets each component that `root` reaches, after all those that it leads to.
    template <class Next, class Found>
    void explore(Vertex root, Next next, Found found) {
        if (!is_new(root)) return;
        enter(root);
        while (!path_.empty()) {
            Frame& frame = path_.back();
            if (const std::optional<Vertex> successor = next(frame.vertex, frame.cursor)) {
                if (is_new(*successor)) {
                    enter(*successor);
                } else {
                    frame.lowest = std::min(frame.lowest, places_[*successor]);
                }
                continue;
            }
            const Frame left = frame;
            path_.pop_back();
            if (left.lowest < places_[left.vertex]) {
                path_.back().lowest = std::min(path_.back().lowest, left.lowest);
                continue;
            }
            const std::span<const Vertex> component = std::span(open_).subspan(left.lowest - 1);
            for (const Vertex vertex : component) places_[vertex] = kClosed;
            found(component);
            open_.resize(left.lowest - 1);
        }
    }

  private:
    struct Frame {
        Vertex vertex;
        std::uint32_t lowest;
        std::size_t cursor = 0;
    };

    static constexpr std::uint32_t kClosed = std::numeric_limits<std::uint32_t>::max();

    bool is_new(Vertex vertex) const { return vertex >= places_.size() || places_[vertex] == 0; }

    void enter(Vertex vertex) {
        if (vertex >= places_.size()) places_.resize(vertex + 1);
        open_.push_back(vertex);
        places_[vertex] = static_cast<std::uint32_t>(open_.size());
        path_.push_back({vertex, places_[vertex]});
    }

    std::vector<std::uint32_t> places_;  // Each vertex has its place in `open_`, from 1, or 0 if it is not yet seen.
    std::vector<Vertex> open_;
    std::vector<Frame> path_;
};

/// Returns the components of a graph that is written out, each after all those that it leads to.
inline std::vector<std::vector<std::uint32_t>> components_of(
    const std::vector<std::vector<std::uint32_t>>& successors) {
    std::vector<std::vector<std::uint32_t>> all;
    ComponentSearch search;
    const auto next = [&](std::uint32_t vertex, std::size_t& cursor) {
        return cursor < successors[vertex].size() ? std::optional(successors[vertex][cursor++]) : std::nullopt;
    };
    for (std::uint32_t root = 0; root < successors.size(); ++root) {
        search.explore(root, next,
                       [&](std::span<const std::uint32_t> found) { all.emplace_back(found.begin(), found.end()); });
    }
    return all;
}

}  // namespace dicelab::turn
