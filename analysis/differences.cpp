#include "analysis/differences.h"

#include <algorithm>
#include <cmath>
#include <mutex>

#include "base/parallel.h"
#include "sim/set_scores.h"

namespace dicelab {
namespace {

/// The tallies give each difference itself. Its scatter is known to about 1% once so many sets have differed.
constexpr std::uint64_t kEnoughDiffering = 10'000;
constexpr std::uint64_t kMostSetsAgain = std::uint64_t{1} << 22;
constexpr std::uint64_t kSetsInPiece = 512;
constexpr std::uint64_t kPiecesInRound = 32;

struct Pairing {
    std::uint64_t shared_sets = 0;  // Both contenders have played this many sets.
    std::uint64_t sets = 0;         // This many of those were played again.
    std::uint64_t differing = 0;
    Moments gaps{};

    bool is_done() const { return sets >= std::min(shared_sets, kMostSetsAgain) || differing >= kEnoughDiffering; }
};

class SecondPlaying {
  public:
    SecondPlaying(std::span<const Contender> contenders, std::size_t best, Merit merit, const Schedule& schedule,
                  Isa isa)
        : contenders_(contenders), best_(best), merit_(merit), schedule_(schedule), isa_(isa) {
        for (const Contender& contender : contenders)
            pairings_.push_back(
                {&contender == &contenders[best] ? 0 : std::min(contender.tally->sets, contenders[best].tally->sets)});
    }

    std::vector<Pairing> play() {
        Phase phase("pairing", 0);
        for (std::uint64_t first = 0;; first += kPiecesInRound * kSetsInPiece) {
            std::vector<std::size_t> open;
            for (std::size_t i = 0; i < pairings_.size(); ++i) {
                if (!pairings_[i].is_done()) open.push_back(i);
            }
            if (open.empty()) return pairings_;
            phase.report(0, fmt::format("{} values left", open.size()));
            std::array<std::vector<std::int64_t>, kPiecesInRound> of_best;
            for_each_index(0, kPiecesInRound,
                           [&](std::size_t piece) { of_best[piece] = scores(best_, first + piece * kSetsInPiece); });
            for_each_index(0, open.size() * kPiecesInRound, [&](std::size_t task) {
                const std::size_t piece = task % kPiecesInRound;
                pair(open[task / kPiecesInRound], first + piece * kSetsInPiece, of_best[piece]);
            });
        }
    }

  private:
    std::vector<std::int64_t> scores(std::size_t contender, std::uint64_t first) const {
        const std::uint64_t end = std::clamp(contenders_[contender].tally->sets, first, first + kSetsInPiece);
        std::vector<std::int64_t> found(end - first);
        if (!found.empty())
            tally_and_score_sets(*contenders_[contender].matchup, schedule_, {first, end}, isa_, merit_, found);
        return found;
    }

    void pair(std::size_t contender, std::uint64_t first, std::span<const std::int64_t> of_best) {
        const std::vector<std::int64_t> own = scores(contender, first);
        Pairing found{.sets = std::min(own.size(), of_best.size())};
        for (std::size_t i = 0; i < found.sets; ++i) {
            found.gaps.add_set(own[i] - of_best[i], 0);
            found.differing += own[i] != of_best[i] ? 1 : 0;
        }
        const std::lock_guard lock(mutex_);
        Pairing& pairing = pairings_[contender];
        pairing.sets += found.sets;
        pairing.differing += found.differing;
        pairing.gaps += found.gaps;
    }

    std::span<const Contender> contenders_;
    std::size_t best_;
    Merit merit_;
    const Schedule& schedule_;
    Isa isa_;
    std::vector<Pairing> pairings_;
    std::mutex mutex_;
};

/// Returns the variance of the difference in one set. As for a rate, a soft floor allows for differences that no set
/// has shown yet.
double variance_of(const Pairing& pairing, int entries, double units, double z) {
    const Sample gaps = Sample::per_entry(pairing.gaps, entries, pairing.sets).scaled(1 / units);
    const double unseen = z * z / 4;
    return std::sqrt(gaps.scatter * gaps.scatter + unseen * unseen) / std::max(1.0, gaps.sets - 1);
}

}  // namespace

std::vector<Estimate> gaps_to_best(std::span<const Contender> contenders, std::size_t best, int seat,
                                   const Schedule& schedule, double confidence, Isa isa) {
    const int players = contenders[best].matchup->players();
    const Merit merit{players > 1 ? Merit::Of::wins : Merit::Of::solitaire, seat};
    const std::vector<Pairing> pairings = SecondPlaying(contenders, best, merit, schedule, isa).play();
    const Scoring scoring = contenders[best].matchup->scoring();
    const auto merit_of = [&](std::size_t i) {
        return Estimates(*contenders[i].tally, scoring, schedule, confidence).merit(seat);
    };
    const auto sets_of = [&](std::size_t i) { return static_cast<double>(contenders[i].tally->sets); };
    // Any of the others might have come out best.
    const double z = simultaneous_bound(confidence, contenders.size() - 1);
    const Estimate highest = merit_of(best);
    std::vector<Estimate> gaps(contenders.size());
    for (std::size_t i = 0; i < gaps.size(); ++i) {
        if (i == best) continue;
        const Estimate own = merit_of(i);
        // Under --precision one has more sets than the other, and those count as independent.
        const auto shared = static_cast<double>(pairings[i].shared_sets);
        const double in_set = variance_of(pairings[i], schedule.rotations(players), players > 1 ? kWholeWin : 1, z);
        const double error = std::sqrt(in_set * shared / (sets_of(i) * sets_of(best)) +
                                       highest.error * highest.error * (1 - shared / sets_of(i)) +
                                       own.error * own.error * (1 - shared / sets_of(best)));
        const double gap = own.value - highest.value;
        gaps[i] = {gap, gap - z * error, gap + z * error, error};
        if (players > 1) gaps[i] = {gap, std::max(gaps[i].low, -1.0), std::min(gaps[i].high, 1.0), error};
    }
    return gaps;
}

std::vector<Estimate> sweep_differences(const Study& study, std::span<const std::shared_ptr<const Matchup>> matchups,
                                        SweepRanking& ranking, Isa isa) {
    std::vector<Estimate> all(matchups.size());
    for (SweepGroup& group : ranking.groups) {
        std::vector<Contender> contenders;
        contenders.reserve(group.matchups.size());
        for (const std::size_t matchup : group.matchups)
            contenders.push_back({matchups[matchup].get(), &study.progress[matchup].tally});
        const std::size_t best =
            std::find(group.matchups.begin(), group.matchups.end(), group.best) - group.matchups.begin();
        const auto gaps =
            gaps_to_best(contenders, best, ranking.subject, study.plan.schedule, study.plan.confidence, isa);
        group.as_good.clear();
        for (std::size_t i = 0; i < gaps.size(); ++i) {
            all[group.matchups[i]] = gaps[i];
            if (i != best && gaps[i].high >= 0) group.as_good.push_back(group.matchups[i]);
        }
    }
    return all;
}

std::vector<std::string> difference_columns() {
    return {"difference", "difference_low", "difference_high", "distinct", "best_matchup"};
}

void write_differences(const Study& study, const SweepRanking& ranking, std::span<const Estimate> differences,
                       const RowSink& rows) {
    const Plan& plan = study.plan;
    std::vector<std::size_t> bests(differences.size());
    for (const SweepGroup& group : ranking.groups) {
        for (const std::size_t matchup : group.matchups) bests[matchup] = group.best;
    }
    for (std::size_t matchup = 0; matchup < differences.size(); ++matchup) {
        const MatchupFacts& facts = study.facts[matchup];
        Row row;
        for (std::size_t i = 0; i < plan.varied.size(); ++i)
            row.value(plan.varied[i], plan.matchups[matchup].values[i]);
        matchup == bests[matchup] ? row.exact("difference", 0) : row.estimate("difference", differences[matchup]);
        rows.write(row.flag("distinct", differences[matchup].high < 0)
                       .count("matchup", matchup + 1)
                       .count("best_matchup", bests[matchup] + 1)
                       .label("strategy", facts.labels[ranking.subject])
                       .label("game", facts.game)
                       .add("rules", facts.rules)
                       .count("players", facts.players())
                       .seed(plan.schedule.seed)
                       .setting("confidence", plan.confidence));
    }
}

}  // namespace dicelab
