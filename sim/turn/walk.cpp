#include "sim/turn/walk.h"

#include <algorithm>
#include <map>

#include "base/exact_divisor.h"
#include "base/interrupt.h"
#include "base/text.h"
#include "sim/turn/absorbing_chain.h"
#include "sim/turn/turn_stream.h"

namespace dicelab::turn {
namespace {

/// `Tracker` says what a `Cell` holds besides its `chance`. It hears when one is left, and of each flow into one.
template <class Tracker>
class Walk {
  public:
    using Cell = typename Tracker::Cell;

    Walk(const Strategy& strategy, const Rules& rules, const Standing& standing, Tracker& tracker)
        : strategy_(strategy),
          rules_(rules),
          graph_(*rules.graph),
          standing_(standing),
          limits_(rules, standing.score()),
          is_random_(strategy.is_random()),
          tracker_(tracker),
          unit_(graph_.unit) {
        row_at(0)[graph_.nodes[Graph::kOpening].rank].chance = 1;
        while (!rows_.empty()) {
            points_ = rows_.begin()->first;
            if (points_ > kHighestScore) refuse(fmt::format("pass {} points", with_commas(kHighestScore)));
            empty_row(rows_.begin()->second);
            spare_.push_back(std::move(rows_.begin()->second));
            rows_.erase(rows_.begin());
        }
    }

    const std::map<TurnResult, Cell>& results() const { return results_; }
    int most_points() const { return points_; }
    double omitted() const { return omitted_; }
    bool has_solved_loop() const { return has_solved_loop_; }

  private:
    using Row = std::vector<Cell>;  // The index is a node's rank.

    [[noreturn]] void refuse(const std::string& what) const {
        throw InputError(
            "with these rules and this strategy a turn of {} can {}, so it may never end and its mean has no bound",
            printable(rules_.game), what);
    }

    /// Most flows go to an amount that another has just gone to, which then needs no search of a map.
    struct Recent {
        int amount = kNoLimit;
        Cell* cells = nullptr;
    };
    using Recents = std::array<Recent, 128>;

    /// A penalty is negative and does not divide exactly, but any place will do for it.
    Recent& recent_among(Recents& recents, int amount) const { return recents[unit_.divide(amount) % recents.size()]; }

    Cell& result_at(TurnResult result) {
        Recent& recent = recent_among(recent_results_, result);
        if (recent.amount != result) recent = {result, &results_[result]};
        return *recent.cells;
    }

    Cell* row_at(int points) {
        Recent& recent = recent_among(recent_rows_, points);
        if (recent.amount != points) recent = {points, find_row(points).data()};
        return recent.cells;
    }

    [[gnu::noinline]] Row& find_row(int points) {
        constexpr std::size_t kMostWaiting = 20'000'000;
        Row& row = rows_[points];
        if (rows_.size() * graph_.nodes.size() > kMostWaiting)
            throw InputError("a turn of {} is too large: its kinds, times the amounts that one roll can gain, pass {}",
                             printable(rules_.game), with_commas(kMostWaiting));
        if (row.empty() && !spare_.empty()) {
            row = std::move(spare_.back());
            spare_.pop_back();
        }
        row.resize(graph_.nodes.size());
        return row;
    }

    /// A loop without gain sends some chance back, which another pass takes up. Most loops are soon empty. The others
    /// are solved as equations, unless a single way through them is wanted.
    void empty_row(Row& row) {
        constexpr int kMostPasses = 1000;
        for (int pass = 0; pass == 0 || std::exchange(has_looped_, false); ++pass) {
            throw_if_interrupted();
            if (pass == kMostPasses) {
                const LoopVisits loop = visits_in_loop(row);
                if constexpr (!Tracker::kKeepsWays) return leave_loop(loop, row);
            }
            for (rank_ = 0; rank_ < row.size(); ++rank_) {
                if (row[rank_].chance == 0) continue;
                const Cell cell = std::exchange(row[rank_], Cell{});
                cell.chance >= kNegligibleChance ? roll(graph_.order[rank_], cell) : void(omitted_ += cell.chance);
            }
        }
    }

    using LoopVisits = std::vector<std::pair<std::uint32_t, double>>;

    /// Returns how often the chance that waits in the row rolls each node, before it gains something or the turn ends.
    LoopVisits visits_in_loop(const Row& row) {
        LoopVisits loop;
        std::map<std::uint32_t, std::uint32_t> states_of_nodes;
        const auto state_of = [&](std::uint32_t node) {
            const auto [known, is_new] = states_of_nodes.try_emplace(node, loop.size());
            if (is_new) loop.emplace_back(node, 0);
            return known->second;
        };
        for (std::size_t rank = 0; rank < row.size(); ++rank) {
            if (row[rank].chance > 0) state_of(graph_.order[rank]);
        }
        std::vector<AbsorbingChain::State> states;
        std::vector<double> chances;
        while (states.size() < loop.size()) {
            const std::uint32_t node = loop[states.size()].first;
            AbsorbingChain::State& state = states.emplace_back();
            chances.push_back(row[graph_.nodes[node].rank].chance);
            for_each_step(node, 1, [&](const Choice* choice, double chance, std::uint32_t /*offer*/) {
                const bool stays = choice != nullptr && choice->goes_on() && choice->gain == 0;
                stays ? state.steps.push_back({state_of(choice->next), chance}) : void(state.exit += chance);
            });
        }
        const AbsorbingChain chain(std::move(states));
        if (chain.trap()) refuse("go round and round without a gain");
        chances = chain.visits(std::move(chances));
        for (std::size_t state = 0; state < loop.size(); ++state) loop[state].second = chances[state];
        return loop;
    }

    void leave_loop(const LoopVisits& loop, Row& row) {
        for (const auto& [node, visits] : loop) roll(node, {visits});
        // What those rolls sent back into the row is already counted in the visits.
        std::fill(row.begin(), row.end(), Cell{});
        has_looped_ = false;
        has_solved_loop_ = true;
    }

    /// Calls `use` with each choice that the strategy makes after a roll of the node, or with null for a bust.
    template <class Use>
    void for_each_step(std::uint32_t node, double chance_of_node, Use use) {
        for (const Branch& branch : graph_.nodes[node].branches) {
            const double chance = chance_of_node * branch.chance;
            const auto choices = limits_.allowed(graph_.offers[branch.offer], points_, scratch_);
            has_choice_ = choices.size() > 1;
            if (choices.empty()) {
                use(nullptr, chance, branch.offer);
            } else if (choices.size() == 1 || is_random_) {
                for (const Choice& choice : choices)
                    use(&choice, chance / static_cast<double>(choices.size()), branch.offer);
            } else {
                use(&choices[strategy_.choose({rules_, standing_, node, points_, branch.offer, choices})], chance,
                    branch.offer);
            }
        }
    }

    void roll(std::uint32_t node, const Cell& cell) {
        tracker_.leave(cell);
        for_each_step(node, cell.chance, [&](const Choice* choice, double chance, std::uint32_t offer) {
            choice != nullptr ? take(*choice, chance, node, offer)
                              : tracker_.flow(result_at(0), chance, node, offer, nullptr);
        });
    }

    void take(const Choice& choice, double chance, std::uint32_t node, std::uint32_t offer) {
        if constexpr (requires { tracker_.decisions; }) {
            if (has_choice_) tracker_.decisions.push_back({node, points_, offer, choice.place, chance});
        }
        if (!choice.goes_on()) return tracker_.flow(result_at(choice.result(points_)), chance, node, offer, &choice);
        const std::uint32_t rank = graph_.nodes[choice.next].rank;
        has_looped_ |= choice.gain == 0 && rank <= rank_;
        tracker_.flow(row_at(points_ + choice.gain)[rank], chance, node, offer, &choice);
    }

    const Strategy& strategy_;
    const Rules& rules_;
    const Graph& graph_;
    const Standing& standing_;
    Limits limits_;
    bool is_random_;
    Tracker& tracker_;
    ExactDivisor unit_;
    Recents recent_rows_;
    Recents recent_results_;
    std::map<int, Row> rows_;  // The key is the points of the turn.
    std::vector<Row> spare_;
    std::map<TurnResult, Cell> results_;
    Offer scratch_;
    int points_ = 0;
    double omitted_ = 0;
    std::size_t rank_ = 0;
    bool has_looped_ = false;
    bool has_solved_loop_ = false;
    bool has_choice_ = false;  // The roll in hand leaves a choice.
};

struct ChanceTracker {
    static constexpr bool kKeepsWays = false;
    struct Cell {
        double chance = 0;
    };

    static void leave(const Cell& /*cell*/) {}
    void flow(Cell& into, double chance, std::uint32_t /*node*/, std::uint32_t /*offer*/, const Choice* /*choice*/) {
        into.chance += chance;
        ++flows;
    }

    std::uint64_t flows = 0;
};

struct DecisionTracker : ChanceTracker {
    std::vector<Decided> decisions;
};

/// Each cell keeps one of the ways into it, by its share of the chance. Going back along those is then a fair draw
/// among all the ways to a result.
class WayTracker {
  public:
    static constexpr bool kKeepsWays = true;
    struct Way {
        static constexpr std::uint32_t kNone = ~0U;

        std::uint32_t before = kNone;  // This is a place in the trail.
        std::uint32_t node = 0;
        std::uint32_t offer = 0;
        std::uint32_t place = kNone;
    };

    struct Cell {
        double chance = 0;
        Way way{};
    };

    WayTracker(const Graph& graph, const GameKey& key, std::uint32_t turn)
        : graph_(graph), words_(key, Purpose::faces, turn) {}

    void leave(const Cell& cell) {
        constexpr std::size_t kLongestTrail = 20'000'000;
        if (trail_.size() == kLongestTrail)
            throw InputError("a turn of this game can take too many rolls to be shown one by one");
        trail_.push_back(cell.way);
    }

    void flow(Cell& into, double chance, std::uint32_t node, std::uint32_t offer, const Choice* choice) {
        into.chance += chance;
        if (words_.fraction() * into.chance <= chance)
            into.way = {static_cast<std::uint32_t>(trail_.size() - 1), node, offer,
                        choice != nullptr ? choice->place : Way::kNone};
    }

    std::vector<Step> steps_to(const Cell& end) {
        std::vector<Step> steps;
        for (Way way = end.way; way.before != Way::kNone; way = trail_[way.before]) {
            steps.push_back({way.node, roll_for(way), std::nullopt});
            if (way.place != Way::kNone) steps.back().choice = graph_.offers[way.offer][way.place];
        }
        std::reverse(steps.begin(), steps.end());
        return steps;
    }

  private:
    std::size_t roll_for(const Way& way) {
        const Pool& pool = graph_.pool_of(way.node);
        std::size_t chosen = 0;
        double so_far = 0;
        for (std::size_t roll = 0; roll < pool.rolls(); ++roll) {
            if (graph_.offer_after(way.node, roll) != way.offer) continue;
            so_far += pool.chance(roll);
            if (words_.fraction() * so_far <= pool.chance(roll)) chosen = roll;
        }
        return chosen;
    }

    const Graph& graph_;
    TurnStream words_;
    std::vector<Way> trail_;
};

}  // namespace

TurnResult result_of(std::span<const Step> steps) {
    int points = 0;
    for (const Step& step : steps.first(steps.size() - 1)) points += step.choice.value().gain;
    const std::optional<Choice>& last = steps.back().choice;
    return last ? last->result(points) : 0;
}

Distribution tabulate(const Strategy& strategy, const Rules& rules, const Standing& standing) {
    ChanceTracker tracker;
    const Walk walk(strategy, rules, standing, tracker);
    Distribution distribution{{},
                              walk.most_points() + rules.graph->most_gain,
                              static_cast<std::uint32_t>(std::min<std::uint64_t>(tracker.flows, ~0U)),
                              walk.omitted()};
    for (const auto& [result, cell] : walk.results()) distribution.shares.push_back({result, cell.chance});
    if (!walk.has_solved_loop()) return distribution;
    // The chances of a roll add up to 1 only within rounding, and each pass round a long loop has multiplied that
    // error.
    double total = distribution.omitted;
    for (const Share& share : distribution.shares) total += share.chance;
    for (Share& share : distribution.shares) share.chance /= total;
    return distribution;
}

std::vector<Decided> decisions_in_turn(const Strategy& strategy, const Rules& rules, const Standing& standing) {
    DecisionTracker tracker;
    const Walk walk(strategy, rules, standing, tracker);
    return std::move(tracker.decisions);
}

std::vector<Decided> decisions_among(std::span<const Step> steps, const Rules& rules, const Standing& standing) {
    const Limits limits(rules, standing.score());
    std::vector<Decided> decisions;
    Offer scratch;
    int points = 0;
    for (const Step& step : steps) {
        if (!step.choice) break;
        const std::uint32_t offer = rules.graph->offer_after(step.node, step.roll);
        if (limits.allowed(rules.graph->offers[offer], points, scratch).size() > 1)
            decisions.push_back({step.node, points, offer, step.choice->place, 1});
        points += step.choice->gain;
    }
    return decisions;
}

std::vector<Step> trace_result(const Strategy& strategy, const Rules& rules, const Standing& standing,
                               TurnResult result, const GameKey& key, std::uint32_t turn) {
    WayTracker tracker(*rules.graph, key, turn);
    const Walk walk(strategy, rules, standing, tracker);
    return tracker.steps_to(walk.results().at(result));
}

}  // namespace dicelab::turn
