#include "analysis/turn/exact.h"

#include <bit>
#include <numeric>
#include <queue>

#include "sim/supervision.h"
#include "sim/text.h"
#include "strategies/turn/exact/scope.h"

namespace dicelab::turn {
namespace {

constexpr std::string_view kSimulateIt = "'dicelab run' can simulate it, with optimal:goal=points for a strong player";

/// What all games that begin in one way add up to, by seat.
struct Totals {
    using BySeat = std::array<double, kMostSolvedSeats>;

    BySeat wins{};  // with shares of ties
    BySeat ties{};
    BySeat gains{};
    BySeat turns{};
};

Folding folding_of(const Matchup& matchup) {
    Folding folding = widest_folding(matchup.rules());
    for (const auto& player : matchup.all_players()) folding.suit(matchup.rules(), player->strategy().sight().value());
    return folding;
}

/// Positions are emptied in the order in which most games pass them. Chance that goes back, by a penalty or a tie,
/// waits for another sweep, until next to none is left.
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
            now_ = order;
            if (chances_[number] > 0) empty(number);
        }
    }

    const Totals& totals() const { return totals_; }

  private:
    struct Order {
        bool is_last_turn = false;
        int sweep = 0;
        std::int64_t progress = std::numeric_limits<std::int64_t>::min();

        // NOLINTNEXTLINE(modernize-use-nullptr): it misreads the generated comparison
        friend auto operator<=>(const Order&, const Order&) = default;
    };

    /// A turn of a round that is played again for as long as nobody's score changes.
    struct RoundTurn {
        Position position;
        const Law* law;
        double stays = 0;
        double leaves = 0;
        double arrives = 0;
    };

    [[noreturn]] void refuse_endless(const Position& position) const {
        throw InputError(
            "with these strategies a game of {} may never end, so its mean length has no bound: it can go on for ever "
            "at the scores {}",
            printable(rules_.game), to_text(position.standing(players_)));
    }

    void send(const Position& position, double chance) {
        constexpr double kLeastFlow = 1e-19;
        constexpr int kMostSweeps = 200'000;
        if (chance < kLeastFlow) return;
        const std::uint32_t number = positions_.add(position);
        if (number == chances_.size()) chances_.push_back(0);
        if (number > 2 * kMostPositions)
            refuse_to_solve(rules_, players_, fmt::format("more than {} positions", rough_count(2 * kMostPositions)),
                            kSimulateIt);
        if (std::exchange(chances_[number], chances_[number] + chance) > 0) return;

        const bool is_last = position.is_last_turn != 0;
        const std::int64_t progress = folding_.keeps_round || (!is_last && !rules_.is_race()) ? position.clock
                                      : is_last ? -static_cast<int>(position.to_follow)
                                                : position.total();
        const int sweep = is_last != now_.is_last_turn ? 0 : now_.sweep + (progress <= now_.progress ? 1 : 0);
        if (sweep > kMostSweeps || position.clock > kMostSweeps) refuse_endless(position);
        waiting_.push({{is_last, sweep, progress}, number});
    }

    const Law& law_of(const Position& position) const {
        return matchup_.player(static_cast<int>(position.role)).law(position.standing(players_));
    }

    static bool changes_score(const Position& position, TurnResult result) {
        return result > 0 || (result < 0 && position.scores[0] > 0);
    }

    /// Empty if the position is none of a race, or somebody's score is sure to change.
    std::vector<RoundTurn> round_from(Position position) const {
        std::vector<RoundTurn> round;
        if (position.is_last_turn != 0 || !rules_.is_race() || folding_.keeps_round) return round;
        for (int turn = 0; turn < players_; ++turn) {
            RoundTurn& own = round.emplace_back(RoundTurn{position, &law_of(position)});
            for (const Share& share : own.law->shares)
                (changes_score(position, share.result) ? own.leaves : own.stays) += share.chance;
            if (own.stays == 0) return {};
            Standing standing = position.standing(players_);
            pass_turn(rules_, standing);
            position = folding_.fold(rules_, standing, static_cast<int>(position.role));
        }
        return round;
    }

    void empty(std::uint32_t number) {
        const Position position = positions_[number];
        std::vector<RoundTurn> round = round_from(position);
        if (round.empty()) return play(position, law_of(position), std::exchange(chances_[number], 0), true);

        double comes_round = 0;
        double ever_leaves = 0;
        for (RoundTurn& turn : round) {
            if (const auto own = positions_.find(turn.position)) turn.arrives = std::exchange(chances_[*own], 0);
            comes_round = (comes_round + turn.arrives) * turn.stays;
            ever_leaves += (1 - ever_leaves) * turn.leaves;
        }
        if (ever_leaves < 1e-12) refuse_endless(position);
        double visits = comes_round / ever_leaves;
        for (const RoundTurn& turn : round) {
            visits += turn.arrives;
            play(turn.position, *turn.law, visits, false);
            visits *= turn.stays;
        }
    }

    void play(const Position& position, const Law& law, double visits, bool with_stays) {
        const int role = static_cast<int>(position.role);
        const Standing standing = position.standing(players_);
        if (visitor_ && role == 0) visitor_(position, visits);
        double gain = 0;
        for (const Share& share : law.shares) {
            if (!with_stays && !changes_score(position, share.result)) continue;
            Standing after = standing;
            end_turn(rules_, after, share.result);
            gain += share.chance * (after.scores[0] - standing.scores[0]);
            after.is_over ? count_winners(after, role, visits * share.chance)
                          : send(folding_.fold(rules_, after, role), visits * share.chance);
        }
        totals_.gains[role] += visits * gain;
        totals_.turns[role] += visits;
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
    std::vector<double> chances_;  // that lie in each now
    std::priority_queue<Waiting, std::vector<Waiting>, std::greater<>> waiting_;
    Order now_;
    Totals totals_;
};

}  // namespace

void require_solvable(const Matchup& matchup, std::span<const std::string> labels) {
    const Rules& rules = matchup.rules();
    const int players = matchup.players();
    for (int seat = 0; seat < players; ++seat) {
        if (matchup.player(seat).strategy().sight()) continue;
        throw InputError(
            "{} cannot be solved, since the position does not fix its choices; simulate it with 'dicelab run'",
            quote(labels[seat]));
    }
    if (players > kMostSolvedSeats)
        refuse_to_solve(rules, players, fmt::format("more than {} players", kMostSolvedSeats), kSimulateIt);
    if (const double positions = rules.is_race() ? count_race_positions(rules, matchup.start()) * players : 0;
        positions > 2 * kMostPositions) {
        refuse_to_solve(
            rules, players,
            fmt::format("{} positions, and the limit is {}", rough_count(positions), rough_count(2 * kMostPositions)),
            kSimulateIt);
    }
}

ExactResult exact_result(const Matchup& matchup, First first, const Visitor& visitor) {
    const int players = matchup.players();
    const int beginnings = starters(first, players);
    ExactResult result{std::vector<ExactPlayer>(players)};
    Totals all;
    for (int starter = 0; starter < beginnings; ++starter) {
        const Visitor weighed = [&](const Position& position, double times) { visitor(position, times / beginnings); };
        const Totals own = Flow(matchup, starter, visitor ? weighed : nullptr).totals();
        result.first_mover_win_rate += own.wins[starter] / beginnings;
        for (const auto part : {&Totals::wins, &Totals::ties, &Totals::gains, &Totals::turns}) {
            for (int seat = 0; seat < players; ++seat) (all.*part)[seat] += (own.*part)[seat] / beginnings;
        }
    }
    for (int seat = 0; seat < players; ++seat) {
        ExactPlayer& player = result.players[seat];
        player.win_rate = all.wins[seat];
        player.mean_points = matchup.start().scores[seat] + all.gains[seat];
        if (all.turns[seat] > 0) player.points_per_turn = all.gains[seat] / all.turns[seat];
        if (matchup.rules().ties == Ties::share) player.tie_rate = all.ties[seat];
        result.mean_turns += all.turns[seat];
    }
    return result;
}

ExactResult solve_prepared(const Prepared& prepared, First first) {
    const auto& matchup = static_cast<const Matchup&>(*prepared.matchup);
    require_solvable(matchup, prepared.facts.labels);
    return exact_result(matchup, first);
}

}  // namespace dicelab::turn
