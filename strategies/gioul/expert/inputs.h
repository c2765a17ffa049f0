// The inputs are what the network is told, always from the view of the player who makes the steps. An input that is on
// adds its row of weights to the first layer, so a step costs a few rows and not the whole board.
#pragma once

#include <array>
#include <cstdint>

#include "sim/gioul/play.h"

namespace dicelab::gioul {

/// A side has a row for the first checker on each point, one for the second, and so on; those from this height up share
/// theirs. Each checker borne off has its own.
inline constexpr int kStackRows = 6;
inline constexpr int kSideRows = kMostCheckers + kPoints * kStackRows;

/// A side has a row for each number that none of its checkers can play, one for a single checker, one for two or three.
inline constexpr int kScarcityLevels = 3;
inline constexpr int kLongestCountdown = 8;

/// These rows stand for an ordinary roll or one number of it, a place in the ladder, or a place in a plain double.
inline constexpr int kNumbersRows = 21 + 2 * kLadderLength;

inline constexpr int kBiasRow = 2 * kSideRows;
inline constexpr int kFirstScarcityRow = kBiasRow + 1;
inline constexpr int kFirstCountdownRow = kFirstScarcityRow + 2 * 6 * kScarcityLevels;
inline constexpr int kFirstPhaseRow = kFirstCountdownRow + kLongestCountdown;
inline constexpr int kInputRows = kFirstPhaseRow + 2 + 3 * kNumbersRows;

template <std::size_t kCapacity>
class Rows {
  public:
    void push_back(int row) { rows_[size_++] = static_cast<std::uint16_t>(row); }
    const std::uint16_t* begin() const { return rows_.data(); }
    const std::uint16_t* end() const { return rows_.data() + size_; }

  private:
    std::array<std::uint16_t, kCapacity> rows_;
    std::uint16_t size_ = 0;
};

/// Lists all the rows that are on: the checkers, the scarce numbers, the bias, the countdown and the phase.
using RowList = Rows<2 * kMostCheckers + 2 * 6 + 3>;

/// Lists the rows that a step switches: a checker, the scarce numbers and the phase.
struct RowChanges {
    Rows<2 * 6 + 2> on;
    Rows<2 * 6 + 2> off;
};

/// A summary has eight bytes a side that go straight to the second layer: the checkers that can play each number from 1
/// to 6, the rearmost point, and half the pips.
inline constexpr int kSummarySize = 16;
using Summary = std::array<std::uint64_t, 2>;

/// Holds the part of the inputs that is kept up to date from step to step.
struct Mobility {
    /// Each side has a word, in which byte n - 1 counts the checkers that the number n moves to an open point.
    std::array<std::uint64_t, 2> movers{};
    Summary summary{};
    int pips = 0;
};

/// Reads the inputs of one play and of all that can follow from it, during which the opposing side stands still.
class InputReader {
  public:
    /// `turn` counts from 0, and tells how far off the ladder is under `ladder-after`.
    InputReader(const Play& play, std::uint32_t turn);

    Mobility mobility(const Side& mine) const;

    /// Returns the rows that are on, but for the phase.
    RowList board_rows(const Side& mine, const Mobility& mobility) const;

    /// Brings `mobility` past `step`, which led to `after`, and adds the board rows that it switches to `changes`.
    void advance(Mobility& mobility, Step step, const Side& after, RowChanges& changes) const;

    /// Returns the row for what comes next: the numbers still to play and whether they were passed, or the numbers
    /// handed over, or whose roll it is.
    int phase_row(const Play& play) const;

  private:
    void summarize(Mobility& mobility, const Side& mine) const;
    std::uint64_t blocked_by(int my_point) const;

    const Rules* rules_;
    const Side* theirs_;
    Points open_;
    std::uint32_t turn_;
    int countdown_;
    std::uint64_t their_fixed_summary_;
    // This is padded, so that eight can be read behind any point.
    std::array<std::uint8_t, kPoints + 9> their_counts_{};
};

}  // namespace dicelab::gioul
