#include "analysis/gioul/advice.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "analysis/gioul/rollout.h"
#include "base/parallel.h"
#include "sim/gioul/ending_search.h"
#include "strategies/gioul/expert/expert.h"
#include "strategies/gioul/expert/lookahead.h"

namespace dicelab::gioul {
namespace {

/// Wide enough to hold every ending of the short ladders, and still only milliseconds for 1-1.
constexpr std::size_t kCandidateBeam = 512;

/// Both sides play the games out with this beam, which is narrower than `expert`'s own to fit in more games.
constexpr int kRolloutBeam = 4;

/// The network names so many endings for each candidate, and a look a roll ahead picks among them.
constexpr std::size_t kEndingsPerCandidate = 4;

/// The candidates are compared after so many games, and then each time that a quarter more have been played.
constexpr std::uint64_t kFirstLook = 128;
constexpr std::uint64_t kLongestBatch = 4096;

/// Standard errors behind the leader at which a candidate is dropped. At one look, an equal one is with chance 0.0005.
constexpr double kClearlyWorse = 3.3;

struct Candidate {
    PlannedPlay plan;
    std::vector<Rollout> rollouts{};
    bool dropped = false;
    bool is_given = false;
    Chances luck_counts{};  ///< 1 for each chance from which the luck is subtracted

    Chances without_luck(std::size_t game) const {
        const Chances luck = rollouts[game].luck;
        return rollouts[game].result - Chances{luck.win * luck_counts.win, luck.double_win * luck_counts.double_win,
                                               luck.double_loss * luck_counts.double_loss};
    }
};

/// `value_of(game)` is in fixed point, so the sums are exact.
template <class ValueOf>
Sample sample_of(std::size_t games, ValueOf value_of) {
    Wide sum = 0;
    Wide squares = 0;
    for (std::size_t game = 0; game < games; ++game) {
        const Wide value = value_of(game);
        sum += value;
        squares += value * value;
    }
    const auto count = static_cast<double>(games);
    const auto scatter = static_cast<double>(squares * static_cast<Wide>(games) - sum * sum) / count;
    return Sample{count, static_cast<double>(sum) / count, scatter}.scaled(1.0 / Chances::kCertain);
}

/// Where the outcome is all but decided, the network's idea of luck only adds noise.
void choose_where_luck_counts(Candidate& candidate) {
    const std::vector<Rollout>& games = candidate.rollouts;
    for (const auto chance : {&Chances::win, &Chances::double_win, &Chances::double_loss}) {
        const auto plain = [&](std::size_t i) { return games[i].result.*chance; };
        const auto adjusted = [&](std::size_t i) { return plain(i) - games[i].luck.*chance; };
        candidate.luck_counts.*chance =
            sample_of(games.size(), adjusted).scatter < sample_of(games.size(), plain).scatter ? 1 : 0;
    }
}

Sample worth(const Candidate& candidate, Goal goal) {
    return sample_of(candidate.rollouts.size(), [&](std::size_t i) { return candidate.without_luck(i).worth(goal); });
}

Sample lead(const Candidate& best, const Candidate& other, Goal goal) {
    return sample_of(other.rollouts.size(), [&](std::size_t i) {
        return best.without_luck(i).worth(goal) - other.without_luck(i).worth(goal);
    });
}

/// With luck subtracted a mean can stray out of its range, where the truth cannot be. And most of its error then lies
/// in rare games, so the interval also allows for outcomes that no game has shown yet.
Estimate estimate(Sample sample, double confidence, double least, double most) {
    const double mean = sample.mean = std::clamp(sample.mean, least, most);
    const Estimate unseen = mean_estimate({sample.sets, mean, 0}, confidence, least, most);
    if (sample.scatter == 0) return unseen;
    const Estimate seen = mean_estimate(sample, confidence, least, most);
    const auto reach = [&](double one, double other) {
        return std::sqrt((one - mean) * (one - mean) + (other - mean) * (other - mean));
    };
    return {mean, std::max(least, mean - reach(seen.low, unseen.low)),
            std::min(most, mean + reach(seen.high, unseen.high)), seen.error};
}

Estimate estimate_lead(const Candidate& best, const Candidate& other, Goal goal, double confidence) {
    const double widest = goal == Goal::wins ? 1 : 4;
    return estimate(lead(best, other, goal), confidence, -widest, widest);
}

void add_given(std::vector<Candidate>& candidates, const Evaluator& evaluator, const AdviceSettings& settings) {
    for (const Play& given : settings.given) {
        const auto is_same = [&](const Candidate& other) { return end_alike(other.plan.play, given); };
        auto found = std::find_if(candidates.begin(), candidates.end(), is_same);
        if (found == candidates.end())
            found = candidates.insert(found, Candidate{PlannedPlay{given, evaluator.chances(given, 0)}});
        found->plan.play = given;
        found->is_given = true;
    }
}

/// Without a game, and with a beam that takes only a few milliseconds.
Advice opinion_of_network(const Play& play, const Evaluator& evaluator, const AdviceSettings& settings) {
    constexpr std::size_t kQuickBeam = 64;
    std::vector<Candidate> candidates;
    Planner planner;
    for (const PlannedPlay& plan :
         planner.plan(evaluator, play, 0, {settings.goal, kQuickBeam, static_cast<std::size_t>(settings.candidates)}))
        candidates.push_back({plan});
    add_given(candidates, evaluator, settings);
    const auto worth_of = [&](const Candidate& candidate) { return candidate.plan.chances.worth(settings.goal); };
    std::stable_sort(candidates.begin(), candidates.end(), [&](auto& a, auto& b) { return worth_of(a) > worth_of(b); });
    const auto opinion = [](std::int32_t amount) {
        const double value = static_cast<double>(amount) / Chances::kCertain;
        return Estimate{value, value, value};
    };
    Advice advice;
    for (const Candidate& candidate : candidates) {
        const Chances chances = candidate.plan.chances;
        const std::int32_t loss = worth_of(candidates[0]) - worth_of(candidate);
        advice.plays.push_back({candidate.plan.play, chances, 0, false, opinion(chances.win),
                                opinion(chances.win + chances.double_win), opinion(chances.net_points()),
                                advice.plays.empty() ? std::nullopt : std::optional(opinion(loss)), loss == 0,
                                candidate.is_given});
    }
    return advice;
}

std::vector<Candidate> pick_candidates(const Play& play, const Evaluator& evaluator, const AdviceSettings& settings) {
    const auto wanted = static_cast<std::size_t>(settings.candidates);
    Planner planner;
    const auto plans = planner.plan(evaluator, play, 0, {settings.goal, kCandidateBeam, kEndingsPerCandidate * wanted});
    std::vector<std::pair<std::int32_t, std::size_t>> ranks;
    for (std::size_t i = 0; i < plans.size(); ++i) {
        ranks.emplace_back(-chances_a_roll_ahead(evaluator, plans[i].play, 0, settings.goal).worth(settings.goal), i);
    }
    std::sort(ranks.begin(), ranks.end());
    std::vector<Candidate> candidates;
    for (std::size_t i = 0; i < std::min(wanted, ranks.size()); ++i) candidates.push_back({plans[ranks[i].second]});
    add_given(candidates, evaluator, settings);
    return candidates;
}

const Candidate& leader(const std::vector<Candidate>& candidates, Goal goal) {
    const Candidate* best = nullptr;
    for (const Candidate& candidate : candidates) {
        if (!candidate.dropped && (best == nullptr || lead(*best, candidate, goal).mean < 0)) best = &candidate;
    }
    return *best;
}

/// The leader in the goal, unless wins cannot tell another from it and that one clearly has more points.
const Candidate& best_of(const std::vector<Candidate>& candidates, const AdviceSettings& settings) {
    const Candidate& first = leader(candidates, settings.goal);
    const Candidate* best = &first;
    for (const Candidate& other : candidates) {
        if (other.dropped || estimate_lead(first, other, settings.goal, settings.confidence).low > 0) continue;
        const bool wins_alike = lead(*best, other, settings.goal).mean == 0;
        const Estimate points = estimate_lead(other, *best, Goal::points, settings.confidence);
        if (points.low > 0 || (wins_alike && points.value > 0)) best = &other;
    }
    return *best;
}

void drop_the_clearly_worse(std::vector<Candidate>& candidates, const AdviceSettings& settings) {
    const Candidate& best = leader(candidates, settings.goal);
    for (Candidate& candidate : candidates) {
        if (candidate.dropped || candidate.is_given) continue;
        const Estimate gap = estimate_lead(best, candidate, settings.goal, settings.confidence);
        const bool has_scatter = lead(best, candidate, settings.goal).scatter > 0;
        candidate.dropped = gap.low > 0 && (!has_scatter || gap.value > kClearlyWorse * gap.error);
    }
}

AdvisedPlay report(const Candidate& candidate, const Candidate& best, const AdviceSettings& settings) {
    const auto of = [&](auto part, double least, double most) {
        const auto value_of = [&](std::size_t i) { return part(candidate.without_luck(i)); };
        return estimate(sample_of(candidate.rollouts.size(), value_of), settings.confidence, least, most);
    };
    AdvisedPlay play{candidate.plan.play, candidate.plan.chances, candidate.rollouts.size(), candidate.dropped};
    play.win_rate = of([](Chances chances) { return chances.win; }, 0, 1);
    play.mean_points = of([](Chances chances) { return chances.win + chances.double_win; }, 0, 2);
    play.net_points = of([](Chances chances) { return chances.net_points(); }, -2, 2);
    if (&candidate != &best) play.loss = estimate_lead(best, candidate, settings.goal, settings.confidence);
    play.is_given = candidate.is_given;
    const auto is_behind = [&](Goal goal) { return estimate_lead(best, candidate, goal, settings.confidence).low > 0; };
    play.among_best = !candidate.dropped && !is_behind(settings.goal) && !is_behind(Goal::points);
    return play;
}

bool is_precise(const std::vector<Candidate>& candidates, const AdviceSettings& settings) {
    constexpr double kRounding = 2e-8;
    return settings.precision && std::all_of(candidates.begin(), candidates.end(), [&](const Candidate& candidate) {
               return candidate.dropped ||
                      estimate(worth(candidate, Goal::wins), settings.confidence, 0, 1).reach() + kRounding <=
                          *settings.precision;
           });
}

std::optional<double> variance_ratio(const Candidate& candidate, Goal goal) {
    const auto plain = [&](std::size_t i) { return candidate.rollouts[i].result.worth(goal); };
    const double before = sample_of(candidate.rollouts.size(), plain).scatter;
    const double after = worth(candidate, goal).scatter;
    return before > 0 && after > 0 ? std::optional(before / after) : std::nullopt;
}

}  // namespace

Advice advise(const Play& play, const std::shared_ptr<const Network>& network, const AdviceSettings& settings, Isa isa,
              const std::function<void(double)>& progress) {
    const Evaluator evaluator(network->weights, isa);
    if (settings.games == 0) return opinion_of_network(play, evaluator, settings);
    const auto player = make_expert(network, {.goal = settings.goal, .beam = kRolloutBeam}, isa);
    std::vector<Candidate> candidates = pick_candidates(play, evaluator, settings);

    std::uint64_t look = kFirstLook;
    for (std::uint64_t done = 0; done < settings.games;) {
        const std::uint64_t end = std::min({settings.games, look, done + kLongestBatch});
        for (Candidate& candidate : candidates) {
            if (!candidate.dropped) candidate.rollouts.resize(end);
        }
        for_each_index(done, end, [&](std::uint64_t game) {
            for (Candidate& candidate : candidates) {
                if (candidate.dropped) continue;
                candidate.rollouts[game] = roll_out(
                    candidate.plan.play, *player, settings.subtract_luck ? &evaluator : nullptr, {settings.seed, game});
            }
        });
        done = end;
        if (done == look || done == settings.games) {
            for (Candidate& candidate : candidates) choose_where_luck_counts(candidate);
        }
        if (done == look && done < settings.games) {
            drop_the_clearly_worse(candidates, settings);
            if (is_precise(candidates, settings)) break;
            look += look / 4;
        }
        if (progress) progress(static_cast<double>(done) / static_cast<double>(settings.games));
    }

    const Candidate& best = best_of(candidates, settings);
    Advice advice{{}, settings.subtract_luck ? variance_ratio(best, settings.goal) : std::nullopt};
    for (const Candidate& candidate : candidates) advice.plays.push_back(report(candidate, best, settings));
    const auto order = [](const AdvisedPlay& advised) {
        return std::tuple(advised.loss.has_value(), !advised.among_best, advised.loss ? advised.loss->value : 0,
                          -advised.net_points.value);
    };
    std::stable_sort(advice.plays.begin(), advice.plays.end(),
                     [&](const AdvisedPlay& a, const AdvisedPlay& b) { return order(a) < order(b); });
    return advice;
}

}  // namespace dicelab::gioul
