#include "analysis/exact_distribution.h"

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
        for (auto& start : starts) chain_.starts.push_back(node_of(std::move(start)));
        Phase phase("following the games", 0);
        for (std::size_t node = 0; node < waiting_.size(); ++node) {
            phase.at(0);
            if (waiting_[node]->next() != State::Next::nothing) link(node, std::move(waiting_[node]));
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

    std::uint32_t node_of(std::unique_ptr<State> state) {
        const auto [known, is_new] =
            nodes_.try_emplace(key_of(*state), static_cast<std::uint32_t>(chain_.nodes.size()));
        if (!is_new) return known->second;
        TurnChain::Node& node = chain_.nodes.emplace_back();
        if (state->next() == State::Next::nothing) {
            const Outcome outcome = state->outcome();
            node.points.assign(outcome.points.begin(), outcome.points.begin() + state->players());
        }
        waiting_.push_back(std::move(state));
        return known->second;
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
                        links[node_of(std::move(later))] += before.chance * chance;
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
    std::vector<std::unique_ptr<State>> waiting_;  // These are by node. One that has its links is null.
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
