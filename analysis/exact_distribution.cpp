#include "analysis/exact_distribution.h"

#include <deque>
#include <numeric>
#include <unordered_map>

#include "base/supervision.h"
#include "base/text.h"

namespace dicelab {
namespace {

constexpr std::size_t kMostLinks = 30'000'000;

/// A move from a state counts as so many links, since it takes that much longer.
constexpr std::size_t kLinksOfMove = 2;

/// So little of a turn, or of all games, is not followed.
constexpr double kLeastOfTurn = 1e-15;
constexpr double kLeastOfGames = 1e-13;

[[noreturn]] void refuse_distribution() {
    throw InputError("this game is too large for an exact distribution; 'dicelab run --distribution' measures it")
        .about("distribution");
}

class StateChain {
  public:
    StateChain(const Matchup& matchup, const std::function<bool(int)>& is_random)
        : matchup_(matchup), is_random_(is_random) {}

    TurnChain follow(std::vector<std::unique_ptr<State>> starts) {
        for (auto& start : starts) chain_.starts.push_back(node_of(std::move(start), 1));
        Phase phase("following the games", 0);
        for (; !waiting_.empty(); waiting_.pop_front()) {
            phase.at(0);
            link(waiting_.front(), std::move(states_[waiting_.front()]));
        }
        return std::move(chain_);
    }

  private:
    struct Reached {
        std::unique_ptr<State> state;
        double chance = 0;
    };

    /// A key may be the same from either seat's view, so the position by seat goes with it.
    static std::string key_of(const State& state) {
        return state.key() + (state.next() == State::Next::nothing ? state.text() : "");
    }

    /// A key may hold the round, so that there is no end to the nodes. One is followed only once the ways to it that
    /// have been found are likely enough.
    std::uint32_t node_of(std::unique_ptr<State> state, double chance) {
        constexpr double kLeastWay = 1e-22;
        const bool is_over = state->next() == State::Next::nothing;
        const auto [known, is_new] =
            nodes_.try_emplace(key_of(*state), static_cast<std::uint32_t>(chain_.nodes.size()));
        const std::uint32_t node = known->second;
        if (is_new) {
            const Outcome outcome = is_over ? state->outcome() : Outcome{};
            chain_.nodes.push_back(
                {{}, {outcome.points.begin(), outcome.points.begin() + (is_over ? state->players() : 0)}});
            states_.push_back(is_over ? nullptr : std::move(state));
            ways_.push_back(0);
        }
        if (!is_over && ways_[node] < kLeastWay && ways_[node] + chance >= kLeastWay) waiting_.push_back(node);
        ways_[node] += chance;
        return node;
    }

    /// Calls `use` with the moves that may come next, and their chance.
    template <class Use>
    void for_each_way(const State& state, Use use) const {
        const bool is_roll = state.next() == State::Next::roll;
        if (!is_roll && !is_random_(state.seat())) return use(matchup_.next_moves(state, {}), 1);
        const auto count = static_cast<std::uint32_t>(state.move_count());
        for (std::uint32_t place = 0; place < count; ++place)
            use(Moves{place}, is_roll ? state.move(place).chance : 1.0 / count);
    }

    void link(std::size_t node, std::unique_ptr<State> start) {
        const int turn = start->turn();
        std::map<std::uint32_t, double> links;
        std::map<std::string, Reached> reached;
        reached[""] = {std::move(start), 1};
        while (!reached.empty()) {
            for (const auto& [key, from] : std::exchange(reached, {})) {
                if (from.chance < kLeastOfTurn) continue;
                for_each_way(*from.state, [&, &before = from](const Moves& moves, double chance) {
                    chain_.count_links(kLinksOfMove);
                    std::unique_ptr<State> later = before.state->after(moves);
                    if (later->turn() != turn || later->next() == State::Next::nothing) {
                        links[node_of(std::move(later), ways_[node] * before.chance * chance)] +=
                            before.chance * chance;
                        return;
                    }
                    Reached& to = reached[later->key()];
                    to = {std::move(later), to.chance + before.chance * chance};
                });
            }
        }
        for (const auto& [to, chance] : links) chain_.nodes[node].links.push_back({to, chance});
    }

    const Matchup& matchup_;
    const std::function<bool(int)>& is_random_;
    TurnChain chain_;
    std::unordered_map<std::string, std::uint32_t> nodes_;
    // These two are by node. A node that has its links has no state.
    std::vector<std::unique_ptr<State>> states_;
    std::vector<double> ways_;
    std::deque<std::uint32_t> waiting_;
};

void add_ending(const std::vector<int>& points, double chance, int sign, ExactDistribution& distribution) {
    for (std::size_t seat = 0; seat < points.size(); ++seat) {
        distribution.points[seat][points[seat]] += chance;
        std::optional<int> best;
        for (std::size_t other = 0; other < points.size(); ++other) {
            if (other != seat && (!best || sign * points[other] > sign * *best)) best = points[other];
        }
        if (best) distribution.margins[seat][points[seat] - *best] += chance;
    }
}

}  // namespace

void TurnChain::count_links(std::size_t more) {
    if ((links_ += more) > kMostLinks) refuse_distribution();
}

TurnChain chain_of_states(std::vector<std::unique_ptr<State>> starts, const Matchup& matchup,
                          const std::function<bool(int seat)>& is_random) {
    return StateChain(matchup, is_random).follow(std::move(starts));
}

ExactDistribution distribution_of(const TurnChain& chain, int players, bool lowest_wins) {
    constexpr double kMostSteps = 2e10;
    ExactDistribution distribution{{}, std::vector<ExactShares>(players), std::vector<ExactShares>(players)};
    std::vector<double> now(chain.nodes.size());
    std::vector<double> ended(chain.nodes.size());
    for (const std::uint32_t start : chain.starts) now[start] += 1.0 / static_cast<double>(chain.starts.size());
    Phase phase("following the games");
    double steps = 0;
    for (std::int64_t turn = 1;; ++turn) {
        std::vector<double> next(now.size());
        for (std::size_t node = 0; node < now.size(); ++node) {
            if (now[node] < kLeastOfTurn * kLeastOfTurn) continue;
            for (const TurnChain::Link& link : chain.nodes[node].links) next[link.to] += now[node] * link.chance;
            steps += static_cast<double>(chain.nodes[node].links.size());
        }
        double going_on = 0;
        for (std::size_t node = 0; node < now.size(); ++node) {
            if (!chain.nodes[node].points.empty() && next[node] > 0) {
                distribution.turns[turn] += next[node];
                ended[node] += std::exchange(next[node], 0);
            }
            going_on += next[node];
        }
        if (going_on < kLeastOfGames) break;
        if ((steps += static_cast<double>(now.size())) > kMostSteps) refuse_distribution();
        phase.at(1 - going_on);
        now = std::move(next);
    }
    if (std::accumulate(ended.begin(), ended.end(), 0.0) < 1 - 1e-9) refuse_distribution();
    for (std::size_t node = 0; node < ended.size(); ++node) {
        if (ended[node] > 0) add_ending(chain.nodes[node].points, ended[node], lowest_wins ? -1 : 1, distribution);
    }
    return distribution;
}

}  // namespace dicelab
