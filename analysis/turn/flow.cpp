#include "analysis/turn/flow.h"

#include <bit>
#include <numeric>
#include <queue>

#include "base/supervision.h"
#include "base/text.h"
#include "sim/turn/absorbing_chain.h"
#include "strategies/turn/exact/scope.h"

namespace dicelab::turn {
namespace {

Folding folding_of(const Matchup& matchup) {
    Folding folding = widest_folding(matchup.rules());
    for (const auto& player : matchup.all_players()) folding.suit(matchup.rules(), player->strategy().sight().value());
    return folding;
}

/// Positions are emptied in the order in which most games pass them. Chance that goes back, by a penalty or a tie,
/// waits for another sweep, until next to none is left. Where sweeps make little headway, it is solved as equations.
class Flow {
  public:
    Flow(const Matchup& matchup, int starter, Visitor visitor = {})
        : matchup_(matchup),
          rules_(matchup.rules()),
          players_(matchup.players()),
          folding_(folding_of(matchup)),
          visitor_(std::move(visitor)) {
        // One who looks at the positions should see scores that a race can have.
        if (visitor_ && rules_.is_race()) folding_.keeps_only_gaps = false;
        Phase phase("following the games");
        send(folding_.fold(rules_, matchup.start(starter)), 1);
        while (!waiting_.empty()) {
            phase.at(std::accumulate(totals_.wins.begin(), totals_.wins.end(), 0.0));
            const auto [order, number] = waiting_.top();
            waiting_.pop();
            if (order.is_last_turn != now_.is_last_turn)
                std::tie(next_look_, waiting_at_look_) = std::pair(kFirstLook, 1);
            now_ = order;
            if (chances_[number] > 0) empty(number);
            if (now_.sweep >= next_look_) look_at_headway();
        }
    }

    const Totals& totals() const { return totals_; }

  private:
    static constexpr int kFirstLook = 128;

    struct Order {
        bool is_last_turn = false;
        int sweep = 0;
        std::int64_t progress = std::numeric_limits<std::int64_t>::min();

        // NOLINTNEXTLINE(modernize-use-nullptr): it misreads the generated comparison
        friend auto operator<=>(const Order&, const Order&) = default;
    };

    /// Describes a turn of a round that is played again for as long as nobody's score changes.
    struct RoundTurn {
        Position position;
        const Distribution* distribution;
        double stays = 0;
        double leaves = 0;
        double arrives = 0;
    };

    void send(const Position& position, double chance) {
        constexpr int kMostSweeps = 200'000;
        if (chance < kLeastFlow) return void(totals_.omitted += chance);
        const std::uint32_t number = positions_.add(position);
        if (number == chances_.size()) chances_.push_back(0);
        if (number > 2 * kMostPositions)
            refuse_to_solve(rules_, players_, fmt::format("more than {} positions", rough_count(2 * kMostPositions)),
                            kSimulateIt);
        if (std::exchange(chances_[number], chances_[number] + chance) > 0) return;

        const bool is_last = position.is_last_turn;
        const std::int64_t progress = folding_.keeps_round || (!is_last && !rules_.is_race()) ? position.clock
                                      : is_last                                               ? -position.to_follow
                                                                                              : position.total();
        const int sweep = is_last != now_.is_last_turn ? 0 : now_.sweep + (progress <= now_.progress ? 1 : 0);
        if (sweep > kMostSweeps || position.clock > kMostSweeps) refuse_endless(rules_, position.standing());
        waiting_.push({{is_last, sweep, progress}, number});
    }

    const Distribution& distribution_of(const Position& position) const {
        return matchup_.player(position.role).distribution(position.standing());
    }

    static bool changes_score(const Position& position, TurnResult result) {
        return result > 0 || (result < 0 && position.scores[0] > 0);
    }

    /// Returns the round that begins here. It is empty if the position is none of a race, or somebody's score is sure
    /// to change.
    std::vector<RoundTurn> round_from(Position position) const {
        std::vector<RoundTurn> round;
        if (position.is_last_turn || !rules_.is_race() || folding_.keeps_round) return round;
        for (int turn = 0; turn < players_; ++turn) {
            RoundTurn& own = round.emplace_back(RoundTurn{position, &distribution_of(position)});
            for (const Share& share : own.distribution->shares)
                (changes_score(position, share.result) ? own.leaves : own.stays) += share.chance;
            if (own.stays == 0) return {};
            Standing standing = position.standing();
            pass_turn(rules_, standing);
            position = folding_.fold(rules_, standing, position.role);
        }
        return round;
    }

    void empty(std::uint32_t number) {
        const Position position = positions_[number];
        std::vector<RoundTurn> round = round_from(position);
        if (round.empty()) return play(position, distribution_of(position), std::exchange(chances_[number], 0), true);

        double comes_round = 0;
        double ever_leaves = 0;
        for (RoundTurn& turn : round) {
            if (const auto own = positions_.find(turn.position)) turn.arrives = std::exchange(chances_[*own], 0);
            comes_round = (comes_round + turn.arrives) * turn.stays;
            ever_leaves += (1 - ever_leaves) * turn.leaves;
        }
        if (ever_leaves == 0) refuse_endless(rules_, position.standing());
        double visits = comes_round / ever_leaves;
        for (const RoundTurn& turn : round) {
            visits += turn.arrives;
            play(turn.position, *turn.distribution, visits, false);
            visits *= turn.stays;
        }
    }

    void look_at_headway() {
        constexpr double kFairHeadway = 0.01;
        next_look_ *= 2;
        PositionIndex loop;
        double waiting = 0;
        for (std::uint32_t number = 0; number < chances_.size(); ++number) {
            if (chances_[number] == 0 || positions_[number].is_last_turn != now_.is_last_turn) continue;
            loop.add(positions_[number]);
            waiting += chances_[number];
        }
        if (waiting > kFairHeadway * std::exchange(waiting_at_look_, waiting)) solve_loop(std::move(loop));
    }

    /// Calls `use` with each result of the position's turn that stays in this stage of the game, and where it leads.
    /// Returns the chance of the others.
    template <class Use>
    double for_each_successor(const Position& position, Use use) const {
        double leaving = 0;
        for (const Share& share : distribution_of(position).shares) {
            Standing after = position.standing();
            end_turn(rules_, after, share.result);
            after.is_over || after.is_last_turn != now_.is_last_turn
                ? void(leaving += share.chance)
                : use(folding_.fold(rules_, after, position.role), share.chance);
        }
        return leaving;
    }

    /// Empties these positions at once, with those that they lead to. Ties can lead to new scores without end, so only
    /// a few times as many are taken as have been met.
    void solve_loop(PositionIndex found) {
        for (std::size_t next = 0; next < found.size() && found.size() < 4 * positions_.size(); ++next) {
            throw_if_interrupted();
            for_each_successor(found[next], [&](const Position& later, double /*chance*/) { found.add(later); });
        }
        std::vector<std::uint32_t> order(found.size());
        std::iota(order.begin(), order.end(), 0);
        std::stable_sort(order.begin(), order.end(),
                         [&](auto a, auto b) { return found[a].total() > found[b].total(); });
        PositionIndex loop;
        for (const std::uint32_t number : order) loop.add(found[number]);

        std::vector<AbsorbingChain::State> states(loop.size());
        std::vector<double> chances(loop.size());
        for (std::size_t state = 0; state < loop.size(); ++state) {
            throw_if_interrupted();
            const double leaving = for_each_successor(loop[state], [&](const Position& later, double chance) {
                const auto next = loop.find(later);
                next ? states[state].steps.push_back({*next, chance}) : void(states[state].exit += chance);
            });
            states[state].exit += leaving;
            if (const auto number = positions_.find(loop[state])) chances[state] = std::exchange(chances_[*number], 0);
            count_scores(loop[state].standing(), loop[state].role, -chances[state]);
        }
        const AbsorbingChain chain(std::move(states));
        if (const auto trap = chain.trap()) refuse_endless(rules_, loop[*trap].standing());
        chances = chain.visits(std::move(chances));
        for (std::size_t state = 0; state < loop.size(); ++state) play_in_loop(loop[state], chances[state], loop);
    }

    /// Adds the scores of a standing whose mover has this role, times `weight`, to what the players have gained.
    void count_scores(const Standing& standing, int role, double weight) {
        for (int place = 0; place < players_; ++place)
            totals_.gains[(role + place) % players_] += weight * standing.scores[place];
    }

    /// Plays a position of a loop whose visits are all known. Within the loop, gains and losses can be so many that
    /// their sum would have no digit left, so what is gained is taken as the scores that leave it less those that
    /// entered.
    void play_in_loop(const Position& position, double visits, const PositionIndex& loop) {
        const Distribution& distribution = distribution_of(position);
        const int role = position.role;
        count_visits(position, distribution, visits);
        for (const Share& share : distribution.shares) {
            Standing after = position.standing();
            end_turn(rules_, after, share.result);
            if (const Position later = folding_.fold(rules_, after, role); !after.is_over && loop.find(later)) {
                // Only what the folding takes off the scores leaves the loop here.
                for (int place = 0; place < players_; ++place)
                    after.scores[after.seat_at(place)] -= later.scores[place];
            } else {
                pass_on(after, role, visits * share.chance);
            }
            count_scores(after, role, visits * share.chance);
        }
    }

    void play(const Position& position, const Distribution& distribution, double visits, bool with_stays) {
        const int role = position.role;
        const Standing standing = position.standing();
        count_visits(position, distribution, visits);
        double gain = 0;
        for (const Share& share : distribution.shares) {
            if (!with_stays && !changes_score(position, share.result)) continue;
            Standing after = standing;
            end_turn(rules_, after, share.result);
            gain += share.chance * (after.scores[0] - standing.scores[0]);
            pass_on(after, role, visits * share.chance);
        }
        totals_.gains[role] += visits * gain;
    }

    void count_visits(const Position& position, const Distribution& distribution, double visits) {
        if (visitor_ && position.role == 0) visitor_(position, visits);
        totals_.turns[position.role] += visits;
        totals_.omitted += visits * distribution.omitted;
    }

    void pass_on(const Standing& after, int role, double chance) {
        after.is_over ? count_winners(after, role, chance) : send(folding_.fold(rules_, after, role), chance);
    }

    void count_winners(const Standing& ending, int role, double chance) {
        const int winners = std::popcount(ending.contenders);
        for (int place = 0; place < players_; ++place) {
            if ((ending.contenders >> place & 1) == 0) continue;
            totals_.wins[(role + place) % players_] += chance / winners;
            if (winners > 1) totals_.ties[(role + place) % players_] += chance;
        }
    }

    using Waiting = std::pair<Order, std::uint32_t>;

    const Matchup& matchup_;
    const Rules& rules_;
    int players_;
    Folding folding_;
    Visitor visitor_;
    PositionIndex positions_;
    std::vector<double> chances_;  // This much chance lies in each position now.
    std::priority_queue<Waiting, std::vector<Waiting>, std::greater<>> waiting_;
    Order now_;
    int next_look_ = kFirstLook;  // At this sweep, the flow checks whether sweeps make headway.
    double waiting_at_look_ = 1;
    Totals totals_;
};

}  // namespace

Totals follow_games(const Matchup& matchup, int starter, const Visitor& visitor) {
    return Flow(matchup, starter, visitor).totals();
}

void refuse_endless(const Rules& rules, const Standing& standing) {
    throw InputError(
        "with these strategies a game of {} may never end, so its mean length has no bound: it can go on for ever at "
        "the scores {}",
        printable(rules.game), to_text(standing));
}

}  // namespace dicelab::turn
