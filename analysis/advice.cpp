#include "analysis/advice.h"

#include <algorithm>
#include <cmath>

#include "base/parallel.h"

namespace dicelab {
namespace {

/// The candidates are compared after so many games, and then each time that a quarter more have been played.
constexpr std::uint64_t kFirstLook = 128;
constexpr std::uint64_t kLongestBatch = 4096;

/// A candidate is dropped when it is this many standard errors behind the leader. At one look, that happens to an
/// equally good one with chance 0.0005.
constexpr double kClearlyWorse = 3.3;

/// Rollouts are summed in fixed point, with so many units to a win.
constexpr double kUnits = 1 << 20;

/// Stores a `Value` in half the memory, since there may be millions.
using Stored = std::array<float, 3>;

Stored stored(const Value& value) {
    return {static_cast<float>(value.win), static_cast<float>(value.double_win), static_cast<float>(value.double_loss)};
}

struct Candidate {
    struct Game {
        Stored result;
        Stored luck;
    };

    RatedPlay rated;
    std::vector<Game> rollouts{};
    bool dropped = false;
    bool is_given = false;
    std::array<bool, 3> luck_counts{};  ///< The luck is subtracted from these parts of a value.

    Value value_of(std::size_t game, std::array<bool, 3> subtracts_luck) const {
        const Game& one = rollouts[game];
        const auto part = [&](int i) { return double{one.result[i]} - (subtracts_luck[i] ? one.luck[i] : 0); };
        return {part(0), part(1), part(2)};
    }

    Value without_luck(std::size_t game) const { return value_of(game, luck_counts); }
};

/// The sums are made in fixed point, so they are exact.
template <class ValueOf>
Sample sample_of(std::size_t games, ValueOf value_of) {
    Wide sum = 0;
    Wide squares = 0;
    for (std::size_t game = 0; game < games; ++game) {
        const Wide value = std::llround(value_of(game) * kUnits);
        sum += value;
        squares += value * value;
    }
    const auto count = static_cast<double>(games);
    const auto scatter = static_cast<double>(squares * static_cast<Wide>(games) - sum * sum) / count;
    return Sample{count, static_cast<double>(sum) / count, scatter}.scaled(1 / kUnits);
}

/// Where the outcome is all but decided, the evaluator's idea of luck only adds noise.
void choose_where_luck_counts(Candidate& candidate) {
    const std::vector<Candidate::Game>& games = candidate.rollouts;
    for (std::size_t part = 0; part < candidate.luck_counts.size(); ++part) {
        const auto plain = [&](std::size_t i) { return double{games[i].result[part]}; };
        const auto adjusted = [&](std::size_t i) { return plain(i) - games[i].luck[part]; };
        candidate.luck_counts[part] =
            sample_of(games.size(), adjusted).scatter < sample_of(games.size(), plain).scatter;
    }
}

Sample worth(const Candidate& candidate, const Stakes& goal) {
    return sample_of(candidate.rollouts.size(), [&](std::size_t i) { return candidate.without_luck(i).worth(goal); });
}

Sample lead(const Candidate& best, const Candidate& other, const Stakes& goal) {
    return sample_of(other.rollouts.size(), [&](std::size_t i) {
        return best.without_luck(i).worth(goal) - other.without_luck(i).worth(goal);
    });
}

/// With luck subtracted a mean can stray out of its range, where the truth cannot be. And most of its error then lies
/// in rare games, so the interval also allows for outcomes that no game has shown yet.
Estimate estimate(Sample sample, const AdviceSettings& settings, double least, double most) {
    const double confidence = settings.confidence;
    if (!settings.has_bounds) {
        const double error = std::sqrt(sample.scatter / std::max(1.0, sample.sets - 1) / sample.sets);
        return {sample.mean, sample.mean - normal_bound(confidence) * error,
                sample.mean + normal_bound(confidence) * error, error};
    }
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

Estimate estimate_lead(const Candidate& best, const Candidate& other, const Stakes& goal,
                       const AdviceSettings& settings) {
    const double widest = goal.unit * goal.range();
    return estimate(lead(best, other, goal), settings, -widest, widest);
}

std::vector<Candidate> pick_candidates(const State& state, const Evaluator& evaluator, const AdviceSettings& settings) {
    const auto effort = settings.games == 0 ? Evaluator::Effort::quick : Evaluator::Effort::thorough;
    std::vector<Candidate> candidates;
    for (const RatedPlay& rated : evaluator.candidates(state, settings.candidates, effort))
        candidates.push_back({rated});
    for (const Moves& given : settings.given) {
        const std::string key = state.after(given)->key();
        const auto ends_alike = [&](const Candidate& other) { return state.after(other.rated.play)->key() == key; };
        auto found = std::find_if(candidates.begin(), candidates.end(), ends_alike);
        if (found == candidates.end()) {
            const RatedPlay rated{given, evaluator.value(state, given)};
            const auto is_worse = [&](const Candidate& other) {
                return other.rated.value.worth(settings.stakes) < rated.value.worth(settings.stakes) - kNegligibleLoss;
            };
            found = candidates.insert(std::find_if(candidates.begin(), candidates.end(), is_worse), {rated});
        }
        found->rated.play = given;
        found->is_given = true;
    }
    return candidates;
}

/// Gives the evaluator's own values, with no game played out.
Advice opinion(const std::vector<Candidate>& candidates, const Stakes& goal, bool is_exact) {
    const auto sure = [](double value) { return Estimate{value, value, value}; };
    const Value best = candidates[0].rated.value;
    Advice advice{{}, is_exact};
    for (const Candidate& candidate : candidates) {
        const Value value = candidate.rated.value;
        const double loss = std::max(0.0, best.worth(goal) - value.worth(goal));
        const bool has_fewer_points = is_exact && best.net_points() - value.net_points() > 4 * kNegligibleLoss;
        advice.plays.push_back({.play = candidate.rated.play,
                                .first_guess = value,
                                .win_rate = sure(value.win),
                                .mean_points = sure(value.points()),
                                .net_points = sure(value.net_points()),
                                .worth = sure(value.worth(goal)),
                                .loss = advice.plays.empty() ? std::nullopt : std::optional(sure(loss)),
                                .among_best = loss < kNegligibleLoss && !has_fewer_points,
                                .is_given = candidate.is_given});
    }
    return advice;
}

const Candidate& leader(const std::vector<Candidate>& candidates, const Stakes& goal) {
    const Candidate* best = nullptr;
    for (const Candidate& candidate : candidates) {
        if (!candidate.dropped && (best == nullptr || lead(*best, candidate, goal).mean < 0)) best = &candidate;
    }
    return *best;
}

/// Returns the leader in the goal, unless wins cannot tell another from it and that one clearly has more points.
const Candidate& best_of(const std::vector<Candidate>& candidates, const AdviceSettings& settings) {
    const Candidate& first = leader(candidates, settings.stakes);
    const Candidate* best = &first;
    for (const Candidate& other : candidates) {
        if (other.dropped || estimate_lead(first, other, settings.stakes, settings).low > 0) continue;
        const bool wins_alike = lead(*best, other, settings.stakes).mean == 0;
        const Estimate points = estimate_lead(other, *best, Stakes::of_points(), settings);
        if (points.low > 0 || (wins_alike && points.value > 0)) best = &other;
    }
    return *best;
}

void drop_the_clearly_worse(std::vector<Candidate>& candidates, const AdviceSettings& settings) {
    const Candidate& best = leader(candidates, settings.stakes);
    for (Candidate& candidate : candidates) {
        if (candidate.dropped || candidate.is_given) continue;
        const Estimate gap = estimate_lead(best, candidate, settings.stakes, settings);
        const bool has_scatter = lead(best, candidate, settings.stakes).scatter > 0;
        candidate.dropped = gap.low > 0 && (!has_scatter || gap.value > kClearlyWorse * gap.error);
    }
}

AdvisedPlay report(const Candidate& candidate, const Candidate& best, const AdviceSettings& settings) {
    const auto of = [&](auto part, double least, double most) {
        const auto value_of = [&](std::size_t i) { return part(candidate.without_luck(i)); };
        return estimate(sample_of(candidate.rollouts.size(), value_of), settings, least, most);
    };
    AdvisedPlay play{candidate.rated.play, candidate.rated.value, candidate.rollouts.size(), candidate.dropped};
    play.win_rate = of([](Value value) { return value.win; }, 0, 1);
    play.mean_points = of([](Value value) { return value.points(); }, 0, Value::kMostPoints);
    play.net_points = of([](Value value) { return value.net_points(); }, -Value::kMostPoints, Value::kMostPoints);
    const Stakes& stakes = settings.stakes;
    play.worth = of([&](Value value) { return value.worth(stakes); }, Value{0, 0, 1}.worth(stakes),
                    Value{1, 1, 0}.worth(stakes));
    if (&candidate != &best) play.loss = estimate_lead(best, candidate, settings.stakes, settings);
    play.is_given = candidate.is_given;
    const auto is_behind = [&](const Stakes& goal) { return estimate_lead(best, candidate, goal, settings).low > 0; };
    play.among_best = !candidate.dropped && !is_behind(settings.stakes) && !is_behind(Stakes::of_points());
    return play;
}

bool is_precise(const std::vector<Candidate>& candidates, const AdviceSettings& settings) {
    return settings.precision && std::all_of(candidates.begin(), candidates.end(), [&](const Candidate& candidate) {
               return candidate.dropped ||
                      estimate(worth(candidate, Stakes::of_wins()), settings, 0, 1).reach() + kRoundingOfIntervals <=
                          *settings.precision;
           });
}

std::optional<double> variance_ratio(const Candidate& candidate, const Stakes& goal) {
    const auto plain = [&](std::size_t i) { return candidate.value_of(i, {}).worth(goal); };
    const double before = sample_of(candidate.rollouts.size(), plain).scatter;
    const double after = worth(candidate, goal).scatter;
    return before > 0 && after > 0 ? std::optional(before / after) : std::nullopt;
}

}  // namespace

Advice advise(const State& state, const Evaluator& evaluator, AdviceSettings settings,
              const std::function<void(double)>& progress) {
    settings.stakes = evaluator.stakes(state);
    settings.has_bounds = evaluator.unit() == Evaluator::Unit::win_chance;
    std::vector<Candidate> candidates = pick_candidates(state, evaluator, settings);
    if (evaluator.is_exact() || settings.games == 0) return opinion(candidates, settings.stakes, evaluator.is_exact());

    std::uint64_t look = kFirstLook;
    for (std::uint64_t done = 0; done < settings.games;) {
        const std::uint64_t end = std::min({settings.games, look, done + kLongestBatch});
        for (Candidate& candidate : candidates) {
            if (!candidate.dropped) candidate.rollouts.resize(end);
        }
        for_each_index(done, end, [&](std::uint64_t game) {
            for (Candidate& candidate : candidates) {
                if (candidate.dropped) continue;
                const Rollout rollout =
                    evaluator.play_out(state, candidate.rated.play, {settings.seed, game}, settings.subtract_luck);
                candidate.rollouts[game] = {stored(rollout.result), stored(rollout.luck)};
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
    Advice advice{{}, false, settings.subtract_luck ? variance_ratio(best, settings.stakes) : std::nullopt};
    for (const Candidate& candidate : candidates) advice.plays.push_back(report(candidate, best, settings));
    const auto order = [](const AdvisedPlay& advised) {
        return std::tuple(advised.loss.has_value(), !advised.among_best, advised.loss ? advised.loss->value : 0,
                          -advised.net_points.value);
    };
    std::stable_sort(advice.plays.begin(), advice.plays.end(),
                     [&](const AdvisedPlay& a, const AdvisedPlay& b) { return order(a) < order(b); });
    // A win that is all but certain is not as good as one that has been made.
    const auto wins_at_once = [&](const AdvisedPlay& advised) {
        const std::unique_ptr<State> later = state.after(advised.play);
        return later->next() == State::Next::nothing && advised.win_rate.value == 1 && settings.has_bounds;
    };
    if (wins_at_once(advice.plays[0])) {
        for (AdvisedPlay& advised : advice.plays) advised.among_best = wins_at_once(advised);
    }
    return advice;
}

}  // namespace dicelab
