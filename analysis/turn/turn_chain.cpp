#include "analysis/turn/turn_chain.h"

#include <queue>
#include <unordered_map>

#include "base/supervision.h"

namespace dicelab::turn {
namespace {

/// Where only the scores last, a turn's distribution gives its links at once. Ties and penalties can lead to new scores
/// without end, so a standing is followed only once some way to it is likely enough.
class StandingChain {
  public:
    StandingChain(const Matchup& matchup, int starters) : matchup_(matchup), rules_(matchup.rules()) {
        counts_rounds_ = !rules_.is_race() || std::ranges::any_of(matchup.all_players(), [](const auto& player) {
            return player->strategy().sight().value().round;
        });
        for (int starter = 0; starter < starters; ++starter) chain.starts.push_back(reach(matchup.start(starter), 1));
        Phase phase("following the games", 0);
        for (; !waiting_.empty(); waiting_.pop()) {
            phase.at(0);
            link(waiting_.front());
        }
    }

    TurnChain chain;

  private:
    static constexpr double kLeastWay = 1e-22;
    static constexpr std::size_t kLinksOfStanding = 8;

    std::uint32_t reach(const Standing& standing, double chance) {
        std::string key;
        for (int seat = 0; seat < standing.players; ++seat) add_to_key(key, standing.scores[seat], 3);
        if (!standing.is_over) {
            const int clock = counts_rounds_          ? standing.clock
                              : rules_.ends_at_once() ? 0
                                                      : standing.clock % standing.players;
            add_to_key(key, (standing.seat * kMostPlayers + standing.to_follow) * 2 + (standing.is_last_turn ? 1 : 0),
                       2);
            add_to_key(key, standing.contenders, 2);
            add_to_key(key, clock, 3);
        }
        const auto [known, is_new] = nodes_.try_emplace(key, static_cast<std::uint32_t>(chain.nodes.size()));
        const std::uint32_t node = known->second;
        if (is_new) {
            chain.count_links(kLinksOfStanding);
            chain.nodes.emplace_back();
            if (standing.is_over)
                chain.nodes[node].points.assign(standing.scores.begin(), standing.scores.begin() + standing.players);
            standings_.push_back(standing);
            ways_.push_back(0);
        }
        if (!standing.is_over && ways_[node] < kLeastWay && ways_[node] + chance >= kLeastWay) waiting_.push(node);
        ways_[node] += chance;
        return node;
    }

    void link(std::uint32_t node) {
        const Standing standing = standings_[node];
        // Every standing short of the last turns is followed, however unlikely any single way to it may be.
        const double chance_here = standing.is_last_turn ? std::min(1.0, ways_[node]) : 1;
        const Distribution& distribution = matchup_.player(standing.seat).distribution(standing);
        chain.count_links(distribution.shares.size());
        for (const Share& share : distribution.shares) {
            Standing after = standing;
            end_turn(rules_, after, share.result);
            const std::uint32_t later = reach(after, chance_here * share.chance);
            chain.nodes[node].links.push_back({later, share.chance});
        }
    }

    const Matchup& matchup_;
    const Rules& rules_;
    bool counts_rounds_ = false;
    std::unordered_map<std::string, std::uint32_t> nodes_;
    std::vector<Standing> standings_;
    std::vector<double> ways_;
    std::queue<std::uint32_t> waiting_;
};

}  // namespace

TurnChain chain_of(const Matchup& matchup, First first) {
    const int beginnings = starters(first, matchup.players());
    if (!matchup.rules().lasting) return StandingChain(matchup, beginnings).chain;
    std::vector<std::unique_ptr<dicelab::State>> starts;
    starts.reserve(beginnings);
    for (int starter = 0; starter < beginnings; ++starter) starts.push_back(matchup.first_state(starter).copy());
    return chain_of_states(std::move(starts), matchup,
                           [&](int seat) { return matchup.player(seat).strategy().is_random(); });
}

}  // namespace dicelab::turn
