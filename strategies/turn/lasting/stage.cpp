#include "strategies/turn/lasting/stage.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <type_traits>
#include <utility>

namespace dicelab::turn {
namespace {

/// A stage has no loop, and no more rolls in a row than this.
constexpr int kDeepestStage = 64;

bool is_free_way_on(const Choice& choice) { return !choice.is_move() && choice.goes_on() && choice.gain == 0; }

}  // namespace

double Stage::weigh(std::span<double> worths) const {
    double* const cell = worths.data();
    const std::uint32_t* link = links.data();
    const std::uint32_t* result = cells_of_steps.data();
    const auto most = [&](std::uint32_t first, std::uint32_t last) {
        double best = kNotAllowed;
        for (; first < last; ++first) best = best > cell[link[first]] ? best : cell[link[first]];
        return best;
    };
    const auto weigh_offers = [&](const Run& run, auto ordinary) {
        for (const std::uint32_t* const end = result + run.steps; result != end; link += run.links) {
            double worth = most(0, ordinary);
            if (worth == kNotAllowed) worth = most(ordinary, run.links);
            cell[*result++] = worth == kNotAllowed ? cell[kBustCell] : worth;
        }
    };
    for (const Run& run : runs) {
        for (std::uint32_t step = 0; run.is_roll && step < run.steps; ++step, link += run.links) {
            const double* chance = &chances[link - links.data()];
            double worth = 0;
            for (std::uint32_t i = 0; i < run.links; ++i) worth += chance[i] * cell[link[i]];
            cell[*result++] = worth;
        }
        if (run.is_roll) continue;
        // The compiler unrolls the short lists.
        switch (run.ordinary) {
            case 1: weigh_offers(run, std::integral_constant<std::uint32_t, 1>()); break;
            case 2: weigh_offers(run, std::integral_constant<std::uint32_t, 2>()); break;
            case 3: weigh_offers(run, std::integral_constant<std::uint32_t, 3>()); break;
            case 4: weigh_offers(run, std::integral_constant<std::uint32_t, 4>()); break;
            default: weigh_offers(run, run.ordinary);
        }
    }
    return cell[steps.back().cell];
}

Stage::Lanes Stage::weigh(std::span<Lanes> worths) const {
    const auto most = [&](std::uint32_t begin, std::uint32_t end) {
        Lanes best;
        best.fill(kNotAllowed);
        for (std::uint32_t link = begin; link < end; ++link) {
            const Lanes& other = worths[links[link]];
#pragma GCC unroll 1
            for (std::size_t lane = 0; lane < kLanes; ++lane)
                best[lane] = best[lane] > other[lane] ? best[lane] : other[lane];
        }
        return best;
    };
    for (const Step& step : steps) {
        Lanes worth{};
        if (step.offer == Step::kRoll) {
            for (std::uint32_t link = step.begin; link < step.end; ++link) {
                for (std::size_t lane = 0; lane < kLanes; ++lane)
                    worth[lane] += chances[link] * worths[links[link]][lane];
            }
        } else {
            worth = most(step.begin, step.otherwise);
            const Lanes second = most(step.otherwise, step.end);
            for (std::size_t lane = 0; lane < kLanes; ++lane) {
                if (worth[lane] == kNotAllowed)
                    worth[lane] = second[lane] != kNotAllowed ? second[lane] : worths[kBustCell][lane];
            }
        }
        worths[step.cell] = worth;
    }
    return worths[steps.back().cell];
}

std::uint32_t Stage::pick(const Step& offer, std::span<const double> worths, std::span<const int> preferences) const {
    for (const auto& [begin, end] : {std::pair(offer.begin, offer.otherwise), std::pair(offer.otherwise, offer.end)}) {
        std::optional<std::uint32_t> best;
        for (const std::uint32_t cell : std::span(links).subspan(begin, end - begin)) {
            if (is_as_good(worths[cell], worths[offer.cell]) && (!best || preferences[cell] > preferences[*best]))
                best = cell;
        }
        if (best) return *best;
    }
    return kBustCell;
}

std::size_t Stage::best_among(const Step& offer, std::span<const Choice> choices, std::span<const double> worths,
                              std::span<const int> preferences) const {
    const auto rank = [&](const Choice& choice) {
        const std::uint32_t cell = linked(offer, choice.place);
        return is_as_good(worths[cell], worths[offer.cell]) ? std::pair(worths[offer.cell], preferences[cell])
                                                            : std::pair(worths[cell], 0);
    };
    return std::ranges::max_element(choices, {}, rank) - choices.begin();
}

std::uint32_t Stage::linked(const Step& step, std::uint32_t label) const {
    return links[std::find(labels.begin() + step.begin, labels.begin() + step.end, label) - labels.begin()];
}

/// Everything is listed in the order of the rolls and the file's choices. The numbers of nodes and offers rest on which
/// thread found them, and must not decide the order of any sum.
class Stages::Builder {
  public:
    Builder(const Stages& stages, Stage& stage, bool merges_twins)
        : stages_(stages), graph_(*stages.rules_.graph), stage_(stage), merges_twins_(merges_twins) {
        add_exit({});
    }

    std::uint32_t add_roll(std::uint32_t node) {
        if (const auto known = stage_.cell_of_node.find(node); known != stage_.cell_of_node.end()) return known->second;
        std::vector<Link> links;
        std::unordered_map<std::uint32_t, std::size_t> places;
        const Pool& pool = graph_.pool_of(node);
        for (std::uint32_t roll = 0; roll < pool.rolls(); ++roll) {
            const std::uint32_t offer = graph_.offer_after(node, roll);
            const auto [place, is_new] = places.try_emplace(offer, links.size());
            if (is_new) links.push_back({add_offer(node, offer, roll), offer});
            links[place->second].chance += pool.chance(roll);
        }
        return stage_.cell_of_node[node] = add_step(node, Stage::Step::kRoll, 0, links, links.size());
    }

    /// Puts steps of the same height and length together, and notes their runs.
    void sort_steps() {
        std::vector<std::uint32_t> heights(stage_.cells);
        for (const Stage::Step& step : stage_.steps) {
            heights[step.cell] = 1;
            for (std::uint32_t link = step.begin; link < step.end; ++link)
                heights[step.cell] = std::max(heights[step.cell], heights[stage_.links[link]] + 1);
        }
        std::ranges::stable_sort(stage_.steps, {}, [&](const Stage::Step& step) {
            return std::tuple(heights[step.cell], step.offer == Stage::Step::kRoll, step.otherwise - step.begin,
                              step.end - step.begin);
        });
        const auto gather = [&](auto& by_link) {
            const auto unsorted = std::exchange(by_link, {});
            for (const Stage::Step& step : stage_.steps)
                by_link.insert(by_link.end(), unsorted.begin() + step.begin, unsorted.begin() + step.end);
        };
        gather(stage_.links);
        gather(stage_.labels);
        gather(stage_.chances);
        stage_.place_of_cell.resize(stage_.cells);
        for (std::uint32_t place = 0; place < stage_.exits.size(); ++place)
            stage_.place_of_cell[stage_.exits[place].cell] = place;
        for (std::uint32_t place = 0, begin = 0; place < stage_.steps.size(); ++place) {
            Stage::Step& step = stage_.steps[place];
            stage_.place_of_cell[step.cell] = place;
            step.otherwise += begin - step.begin;
            step.end += begin - step.begin;
            step.begin = std::exchange(begin, step.end);
            stage_.cells_of_steps.push_back(step.cell);
            const Stage::Run run{step.offer == Stage::Step::kRoll, step.otherwise - step.begin, step.end - step.begin};
            const auto is_alike = [&](const Stage::Run& last) {
                return last.is_roll == run.is_roll && last.ordinary == run.ordinary && last.links == run.links;
            };
            ++(stage_.runs.empty() || !is_alike(stage_.runs.back()) ? stage_.runs.emplace_back(run)
                                                                    : stage_.runs.back())
                  .steps;
        }
    }

  private:
    struct Link {
        std::uint32_t cell;
        std::uint32_t label;
        double chance = 0;
    };

    std::uint32_t add_exit(Choice choice) {
        choice.place = 0;
        Choice alike = choice;
        if (merges_twins_ && choice.is_move()) alike.move = graph_.moves[choice.move].twin;
        const auto [known, is_new] = exits_.try_emplace(alike, stage_.exits.size());
        if (is_new) stage_.exits.push_back({choice, stage_.cells++});
        Stage::Exit& exit = stage_.exits[known->second];
        exit.stands_for_twins |= exit.choice.move != choice.move;
        return exit.cell;
    }

    /// Nodes that differ only in their kept dice share their offers.
    std::uint32_t add_offer(std::uint32_t node, std::uint32_t offer, std::uint32_t roll) {
        const std::pair key(graph_.nodes[node].memory, offer);
        if (const auto known = offers_.find(key); known != offers_.end()) return known->second;
        std::vector<Link> links;
        const auto add_links = [&](bool is_otherwise) {
            for (const Choice& choice : graph_.offers[offer]) {
                if (choice.is_otherwise == is_otherwise)
                    links.push_back(
                        {stages_.stays_in_stage(choice) ? add_roll(choice.next) : add_exit(choice), choice.place});
            }
            return links.size();
        };
        const std::size_t ordinary = add_links(false);
        stage_.offers_bust |= std::ranges::find(links, Stage::kBustCell, &Link::cell) != links.end();
        add_links(true);
        std::vector<std::uint32_t> cells{static_cast<std::uint32_t>(ordinary)};
        for (const Link& link : links) cells.push_back(link.cell);
        const auto stays = [&](const Choice& choice) { return stages_.stays_in_stage(choice); };
        if (std::ranges::none_of(graph_.offers[offer], stays) && lists_of_exits_.insert(std::move(cells)).second)
            stage_.doubtful_offers.push_back(stage_.cells);
        return offers_[key] = add_step(node, offer, roll, links, ordinary);
    }

    std::uint32_t add_step(std::uint32_t node, std::uint32_t offer, std::uint32_t roll, std::span<const Link> links,
                           std::size_t ordinary) {
        const auto begin = static_cast<std::uint32_t>(stage_.links.size());
        for (const Link& link : links) {
            stage_.links.push_back(link.cell);
            stage_.labels.push_back(link.label);
            stage_.chances.push_back(link.chance);
        }
        stage_.steps.push_back({stage_.cells, node, offer, roll, begin, begin + static_cast<std::uint32_t>(ordinary),
                                static_cast<std::uint32_t>(stage_.links.size())});
        return stage_.cells++;
    }

    const Stages& stages_;
    const Graph& graph_;
    Stage& stage_;
    bool merges_twins_;
    std::map<Choice, std::size_t> exits_;
    std::set<std::vector<std::uint32_t>> lists_of_exits_;
    std::map<std::pair<std::vector<int>, std::uint32_t>, std::uint32_t> offers_;
};

/// The answer rests only on the choice, so all stages agree on where a position begins.
bool Stages::stays_in_stage(const Choice& choice) const {
    // Where overshooting busts, even a choice without a gain can be forbidden.
    if (!is_free_way_on(choice) || rules_.overshoot_busts) return false;
    const Graph& graph = *rules_.graph;
    std::unordered_map<std::uint32_t, std::vector<std::uint32_t>> successors;
    const auto next = [&](std::uint32_t node, std::size_t& cursor) {
        if (cursor == 0) {
            std::set<std::uint32_t> all;
            for (const Branch& branch : graph.nodes[node].branches) {
                for (const Choice& later : graph.offers[branch.offer]) {
                    if (is_free_way_on(later)) all.insert(later.next);
                }
            }
            successors[node].assign(all.begin(), all.end());
        }
        return cursor < successors[node].size() ? std::optional(successors[node][cursor++]) : std::nullopt;
    };
    search_.explore(choice.next, next, [&](std::span<const std::uint32_t> component) {
        for (const std::uint32_t node : component) depths_[node] = kDeepestStage;
        int depth = 0;
        for (const std::uint32_t later : successors[component[0]]) depth = std::max(depth, depths_[later] + 1);
        depths_[component[0]] = depth;
    });
    return depths_[choice.next] < kDeepestStage;
}

const Stage& Stages::from(std::uint32_t node, bool merges_twins) const {
    const std::lock_guard lock(mutex_);
    std::unique_ptr<Stage>& stage = stages_[{node, merges_twins}];
    if (!stage) {
        auto made = std::make_unique<Stage>();
        Builder builder(*this, *made, merges_twins);
        builder.add_roll(node);
        builder.sort_steps();
        stage = std::move(made);
    }
    return *stage;
}

}  // namespace dicelab::turn
