// A job is one matchup's share of a run: what is to be played, and what has been.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "sim/histograms.h"
#include "sim/sets.h"

namespace dicelab {

/// Says what is kept besides the tally.
struct Details {
    bool looks = false;
    bool distribution = false;
    bool games = false;

    friend bool operator==(const Details&, const Details&) = default;
};

struct Job {
    std::shared_ptr<const Matchup> matchup;
    Schedule schedule;
    SetRange sets;
    std::function<bool(const Tally&)> stops_early{};  ///< If set, this is asked at each look.
    Details keep{};
    /// The rival plays the same sets too, but only for `Tally::lead`, which is in wins or else in net points.
    std::shared_ptr<const Matchup> rival{};
    bool leads_in_points = false;
};

/// A job's sets are counted in order, so this is always the result of an unbroken stretch from its first.
struct Progress {
    Tally tally;
    bool stopped_early = false;
    std::vector<Tally> looks{};  ///< These are the tallies as they stood at each look.
    Histograms histograms{};

    friend bool operator==(const Progress&, const Progress&) = default;
};

/// Returns the first look after `sets` sets. Looks lie at fixed counts, 6% to 12% apart, whatever the threads or the
/// cap.
std::uint64_t next_look(std::uint64_t sets);

struct BlockResult {
    Tally tally;
    Histograms histograms{};
    std::vector<GameRecord> games{};  ///< They are in the order of their index.
    double seconds = 0;
};

BlockResult play_block(const Job& job, SetRange sets, Isa isa);

}  // namespace dicelab
