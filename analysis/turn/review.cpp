#include "analysis/turn/review.h"

#include <map>
#include <mutex>
#include <numeric>

#include "analysis/turn/exact.h"
#include "analysis/turn/mistake_kinds.h"
#include "analysis/turn/situation.h"
#include "analysis/turn/visits.h"
#include "base/parallel.h"
#include "strategies/turn/exact/best_play.h"
#include "strategies/turn/table_columns.h"

namespace dicelab::turn {
namespace {

/// Where a game only asks whether to stop, `node` and `points` are those with which the turn would go on.
struct Mistake {
    double loss;
    double times;
    std::uint32_t visit;
    std::uint32_t node;
    int points;
    std::uint32_t offer;
    Choice chosen;
    Choice best;
    int kind;
};

/// Holds what was found in one stretch of the visits.
struct Tallied {
    struct Loss {
        std::uint32_t set;
        int kind;
        std::int64_t loss;
    };

    Costliest<Mistake> costliest;
    std::array<double, MistakeKinds::kCount> times{};
    std::array<double, MistakeKinds::kCount> costs{};
    std::vector<Loss> in_games{};
};

/// Returns the lead that counts as clear: a fifth of a race's target, or else the mean gap between the players.
int clear_margin(const Rules& rules, int players, const Visits& visits) {
    double margin = rules.target / 5.0;
    if (!rules.is_race() && players > 1) {
        double gaps = 0;
        for (std::size_t i = 0; i < visits.times.size(); ++i) {
            const Standing standing = visits.positions[i].standing();
            gaps += visits.times[i] * std::abs(standing.score() - best_opponent(rules, standing));
        }
        margin = gaps / std::accumulate(visits.times.begin(), visits.times.end(), 0.0);
    }
    return rules.graph->unit * std::max(1, static_cast<int>(std::lround(margin / rules.graph->unit)));
}

class Judge {
  public:
    Judge(const Matchup& matchup, const Solution& solution, const Visits& visits)
        : rules_(matchup.rules()),
          graph_(*rules_.graph),
          strategy_(matchup.player(0).strategy()),
          solution_(solution),
          visits_(visits),
          players_(matchup.players()),
          kinds_(rules_, players_, clear_margin(rules_, players_, visits)),
          only_stops_(is_stop_or_roll(graph_)) {}

    const MistakeKinds& kinds() const { return kinds_; }

    Tallied judge_all(std::size_t top) const {
        // The sums are made in this many parts on any number of threads.
        constexpr std::size_t kParts = 32;
        // In this order, a strategy that sees only its own score plays alike for long stretches.
        std::vector<std::uint32_t> order(visits_.times.size());
        std::iota(order.begin(), order.end(), 0);
        const auto rank = [&](std::uint32_t visit) {
            return std::pair(visits_.positions[visit].is_last_turn, visits_.positions[visit].scores);
        };
        std::stable_sort(order.begin(), order.end(), [&](auto a, auto b) { return rank(a) < rank(b); });

        std::vector<Tallied> parts(kParts, {Costliest<Mistake>(top)});
        std::mutex mutex;
        double done = 0;
        Phase phase("judging", kParts);
        for_each_index(0, kParts, [&](std::size_t part) {
            const std::size_t first = order.size() * part / kParts;
            judge(std::span(order).subspan(first, order.size() * (part + 1) / kParts - first), parts[part]);
            const std::lock_guard lock(mutex);
            phase.report(++done);
        });
        Tallied all{Costliest<Mistake>(top)};
        for (const Tallied& part : parts) {
            all.costliest.add(part.costliest);
            all.in_games.insert(all.in_games.end(), part.in_games.begin(), part.in_games.end());
            for (int kind = 0; kind < MistakeKinds::kCount; ++kind) {
                all.times[kind] += part.times[kind];
                all.costs[kind] += part.costs[kind];
            }
        }
        return all;
    }

    /// Returns the cells of a mistake, or empty cells if `mistake` is null.
    Row cells_of(const Mistake* mistake) const {
        const Standing standing = mistake != nullptr ? visits_.positions[mistake->visit].standing() : Standing(1);
        Row row = standing_cells(rules_, players_, mistake != nullptr ? &standing : nullptr);
        if (mistake == nullptr)
            return row.count("points", std::nullopt)
                .add("memory", "")
                .label("roll", "")
                .label("choice", "")
                .label("best", "");
        const std::uint32_t node = mistake->node;
        const std::size_t roll = only_stops_ ? 0 : graph_.first_roll_with(node, mistake->offer);
        const auto name = [&](const Choice& choice) {
            return !only_stops_ ? graph_.name_of(node, roll, choice) : choice.stops() ? "stop" : "roll";
        };
        return row.count("points", mistake->points)
            .add("memory", rules_.is_built_in ? "" : memory_text(graph_.memory_names, graph_.nodes[node].memory))
            .label("roll", only_stops_ ? "" : graph_.pool_of(node).text(roll, " "))
            .label("choice", name(mistake->chosen))
            .label("best", name(mistake->best));
    }

  private:
    using Mistakes = std::map<std::tuple<std::uint32_t, int, std::uint32_t, std::uint32_t>, Mistake>;

    void judge(std::span<const std::uint32_t> visits, Tallied& found) const {
        std::vector<std::uint32_t> positions;
        for (const std::uint32_t visit : visits)
            positions.push_back(solution_.nearest(visits_.positions[visit].standing()));
        if (positions.empty()) return;
        auto visit = visits.begin();
        Outlook outlook;
        std::vector<Decided> decisions;  // These are the decisions of a turn with that outlook.
        solution_.for_each_turn(positions, [&](std::uint32_t /*position*/, const TurnValues& values) {
            throw_if_interrupted();
            const Standing standing = visits_.positions[*visit].standing();
            Mistakes mistakes;
            if (visits_.seen.empty()) {
                if (const Outlook own = outlook_of(strategy_, rules_, standing); std::exchange(outlook, own) != own)
                    decisions = decisions_in_turn(strategy_, rules_, standing);
                for (const Decided& decided : decisions)
                    weigh(decided, visits_.times[*visit], standing, values, mistakes);
            } else {
                for (const Visits::Seen& seen : visits_.seen[*visit]) {
                    if (const Mistake* mistake = weigh(seen.decided, 1, standing, values, mistakes))
                        found.in_games.push_back({seen.set, mistake->kind, LossSums::fixed_point(mistake->loss)});
                }
            }
            for (auto& [key, mistake] : mistakes) {
                mistake.visit = *visit;
                found.times[mistake.kind] += mistake.times;
                found.costs[mistake.kind] += mistake.times * mistake.loss;
                found.costliest.add(mistake);
            }
            ++visit;
        });
    }

    /// Returns the mistake in a decision, or null if the choice is as good as any.
    const Mistake* weigh(const Decided& decided, double turns, const Standing& standing, const TurnValues& values,
                         Mistakes& mistakes) const {
        constexpr double kLeastLoss = 1e-11;
        constexpr double kRarest = 1e-18;
        if (decided.times * turns < kRarest) return nullptr;
        Offer scratch;
        const Offer& offer = graph_.offers[decided.offer];
        const auto allowed = Limits(rules_, standing.score()).allowed(offer, decided.points, scratch);
        const Choice& chosen = offer[decided.place];
        const Choice& best = allowed[values.best(allowed, decided.points)];
        const double loss = values.counted(best, decided.points) - values.counted(chosen, decided.points);
        if (!(loss > kLeastLoss) || std::isinf(loss)) return nullptr;
        Mistake mistake{loss,
                        0,
                        0,
                        decided.node,
                        decided.points,
                        decided.offer,
                        chosen,
                        best,
                        kinds_.kind_of(standing, chosen, best)};
        if (only_stops_) {
            mistake.node = (chosen.goes_on() ? chosen : best).next;
            mistake.points += chosen.gain;
            mistake.offer = 0;
        }
        Mistake& known =
            mistakes
                .try_emplace({mistake.node, mistake.points, mistake.offer, only_stops_ ? 0 : decided.place}, mistake)
                .first->second;
        known.times += decided.times * turns;
        return &known;
    }

    const Rules& rules_;
    const Graph& graph_;
    const Strategy& strategy_;
    const Solution& solution_;
    const Visits& visits_;
    int players_;
    MistakeKinds kinds_;
    bool only_stops_;
};

KindOfError exact_kind(std::string name, double times, double cost) {
    const double loss = times > 0 ? cost / times : 0;
    return {std::move(name), times, {loss, loss, loss}, {cost, cost, cost}};
}

/// Sums the losses of one kind, or of all kinds together if no `kind` is given.
LossSums sums_by_set(const Tallied& found, std::uint64_t sets, std::optional<int> kind) {
    std::vector<std::pair<std::int64_t, std::int64_t>> by_set(sets);
    for (const Tallied::Loss& one : found.in_games) {
        if (one.kind != kind.value_or(one.kind)) continue;
        by_set[one.set].first += one.loss;
        ++by_set[one.set].second;
    }
    LossSums sums;
    for (const auto& [loss, mistakes] : by_set) sums.add_set(loss, mistakes);
    return sums;
}

}  // namespace

Review review_by_solution(const Matchup& matchup, First first, const ReviewSettings& settings, Resources& resources) {
    const auto& players = matchup.all_players();
    const auto has_sight = [](const auto& player) { return player->strategy().sight().has_value(); };
    const bool are_opponents_solvable = std::all_of(players.begin() + 1, players.end(), has_sight);
    Review review;
    if (players.size() > 1 && are_opponents_solvable) review.judge = Review::Judge::best_response;
    const auto solution = review.judge == Review::Judge::best_response
                              ? best_response(matchup, resources)
                              : shared_solution(matchup.shared_rules(), matchup.start(), resources);

    const Schedule schedule{settings.seed, first, first == First::rotate};
    const std::uint64_t sets = schedule.sets_for(settings.games, matchup.players());
    const int rotations = schedule.rotations(matchup.players());
    Visits visits;
    if (are_opponents_solvable && has_sight(players[0])) {
        const ExactResult exact =
            exact_result(matchup, first, [&](const Position& position, double times) { visits.add(position, times); });
        review.result = players.size() > 1          ? exact.players[0].win_rate
                        : matchup.rules().is_race() ? exact.mean_turns
                                                    : exact.players[0].mean_points;
    } else {
        visits = visits_in_games(matchup, schedule, sets);
        review.games = sets * rotations;
    }

    const Judge judge(matchup, *solution, visits);
    const Tallied found = judge.judge_all(settings.top);
    const auto sum_up = [&](const std::string& name, std::optional<int> kind, double times, double cost) {
        return review.games == 0 ? exact_kind(name, times, cost)
                                 : sums_by_set(found, sets, kind).result(name, sets, rotations, settings.confidence);
    };
    for (int kind = 0; kind < MistakeKinds::kCount; ++kind) {
        if (found.times[kind] > 0)
            review.kinds.push_back(sum_up(judge.kinds().name(kind), kind, found.times[kind], found.costs[kind]));
    }
    std::stable_sort(review.kinds.begin(), review.kinds.end(),
                     [](auto& a, auto& b) { return a.cost.value > b.cost.value; });
    review.all = sum_up("all", std::nullopt, std::accumulate(found.times.begin(), found.times.end(), 0.0),
                        std::accumulate(found.costs.begin(), found.costs.end(), 0.0));
    review.list(found.costliest, judge.cells_of(nullptr), [&](const Mistake& mistake) {
        return Review::Mistake{judge.cells_of(&mistake), mistake.loss, mistake.times, judge.kinds().name(mistake.kind)};
    });
    return review;
}

}  // namespace dicelab::turn
