// A plan holds everything that decides a result, as plain values. Threads, vector target and file names are not part of
// it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/sequential_test.h"
#include "sim/job.h"
#include "strategies/game.h"

namespace dicelab {

inline constexpr std::size_t kMostMatchups = 100'000;
inline constexpr int kMostShards = 1'000'000;
inline constexpr double kLeastConfidence = 0.001;

struct MatchupPlan {
    Lineup lineup;
    std::vector<std::string> roles{};   ///< In a sweep, these are the seats' strategies with their names unfilled.
    std::vector<std::string> values{};  ///< In a sweep, each varied name has one value.
    std::vector<int> entrants{};        ///< In a tournament, each seat has its place in the list of entrants.
};

struct Plan {
    std::vector<MatchupPlan> matchups;
    std::vector<std::string> varied{};  ///< A sweep varies these names.
    Schedule schedule{};
    std::uint64_t entries = 0;  ///< Each matchup plays this many games or matches, unless it stops early.
    double confidence = 0.95;
    std::optional<double> precision{};
    std::optional<SequentialTest> test{};
    /// A comparison was asked for with a fixed starter, and rotates all the same. This is not stored.
    bool was_asked_as_listed = false;

    /// Returns whether the plan's test is between the first seats of two matchups.
    bool has_rival() const { return test && matchups.size() == 2; }
    bool is_sweep() const { return !varied.empty(); }
    bool is_tournament() const { return !matchups.front().entrants.empty(); }
};

/// A shard is one of `count` equal stretches of each matchup's sets. Its index counts from 1.
struct Shard {
    int index = 1;
    int count = 1;

    friend bool operator==(const Shard&, const Shard&) = default;
};

/// A segment is a stretch of the rows of single games that a checkpoint keeps beside it.
struct SpoolSegment {
    std::size_t matchup = 0;
    std::uint64_t bytes = 0;
    std::uint64_t hash = 0;
};

/// The answers of bots and plugins to some questions are kept by strategy, and then by the digest of the question. One
/// that did not answer alike when it was asked twice has no answers.
using Answers = std::map<std::string, std::map<std::string, int>>;

/// A study is a plan with what has been played of it.
struct Study {
    Plan plan;
    std::string name{};  ///< Only a study of an experiment has a name.
    Details keep{};
    Shard shard{};
    std::vector<MatchupFacts> facts{};
    std::map<std::string, std::string> digests{};  ///< Each file of a strategy has a digest.
    std::vector<Progress> progress{};
    std::vector<SpoolSegment> spool{};
    int dice_version = 1;  ///< This tells which games its seed gives; see stored_runs/dice_versions.h.
    Answers answers{};     ///< Only a checkpoint or a part has them.
    GameTraits traits{};   ///< These are not stored.

    Estimates estimates(std::size_t matchup) const { return estimates(matchup, progress[matchup].tally); }
    Estimates estimates(std::size_t matchup, const Tally& tally) const {
        const Scoring& scoring = facts[matchup].scoring;
        return {tally, scoring, plan.schedule, plan.confidence,
                plan.test ? std::optional(plan.test->bettor(scoring)) : std::nullopt};
    }

    /// Returns how many sets a matchup has if it does not stop early.
    std::uint64_t sets(std::size_t matchup) const {
        return plan.schedule.sets_for(plan.entries, facts[matchup].players());
    }

    /// Returns the sets of a matchup that this shard plays.
    SetRange shard_of(std::size_t matchup) const {
        const auto bound = [&](int shards) {
            return static_cast<std::uint64_t>(Wide{sets(matchup)} * shards / shard.count);
        };
        return {bound(shard.index - 1), bound(shard.index)};
    }

    bool is_finished() const;
    bool is_finished(std::size_t matchup) const {
        return progress[matchup].stopped_early || progress[matchup].tally.sets == shard_of(matchup).size();
    }
};

/// Throws an InputError if the game cannot be played in this way.
void check_schedule(const Schedule& schedule, const MatchupFacts& facts);

/// Throws an InputError if a varied name is that of a column which only these rules add.
void check_varied_names(const Plan& plan, const MatchupFacts& facts);

/// Checks every matchup and makes its strategies. Fills in the study's facts, with nothing played yet. The jobs refer
/// to the study.
std::vector<Job> prepare_jobs(Study& study, Resources& resources);

/// Returns whether the plan's test or precision ends a matchup at this tally.
bool stops_early(const Study& study, std::size_t matchup, const Tally& tally);

/// Returns the verdict of the plan's test. The plan must have one.
Verdict verdict_of(const Study& study, std::size_t matchup);

/// Returns `games`, `precision`, `verdict` or `unfinished`.
std::string_view stopped_by(const Study& study, std::size_t matchup);

/// Estimates what share of a matchup `tally` covers, from 0 to 1.
double share_done(const Study& study, std::size_t matchup, const Tally& tally);

}  // namespace dicelab
