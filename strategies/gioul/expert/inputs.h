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

/// A side has rows for each set of numbers that can be blocked from a point. The points of a zone share them, and the
/// zones are the start and the four quarters of the board. There are two such rows. Mine are for the first and the
/// second checker on a point. Theirs, which my steps switch more often, are for a lone checker and for a stack.
inline constexpr int kZones = 5;
inline constexpr int kBlockedSets = 63;

inline constexpr int kBiasRow = 2 * kSideRows;
inline constexpr int kFirstScarcityRow = kBiasRow + 1;
inline constexpr int kFirstCountdownRow = kFirstScarcityRow + 2 * 6 * kScarcityLevels;
inline constexpr int kFirstPhaseRow = kFirstCountdownRow + kLongestCountdown;
inline constexpr int kFirstBlockRow = kFirstPhaseRow + 2 + 3 * kNumbersRows;
inline constexpr int kInputRows = kFirstBlockRow + 2 * 2 * kZones * kBlockedSets;

/// The layers above the first are called a head. There is one for each stage of the game and each kind of phase.
inline constexpr int kStages = 4;
inline constexpr int kPhaseKinds = 4;
inline constexpr int kHeads = kStages * kPhaseKinds;

template <std::size_t kCapacity>
class Rows {
  public:
    void push_back(int row) { rows_[size_++] = static_cast<std::uint16_t>(row); }
    /// This saves a branch that cannot be predicted.
    void push_back_if(bool is_on, int row) {
        rows_[size_] = static_cast<std::uint16_t>(row);
        size_ += is_on ? 1 : 0;
    }
    const std::uint16_t* begin() const { return rows_.data(); }
    const std::uint16_t* end() const { return rows_.data() + size_; }

  private:
    std::array<std::uint16_t, kCapacity + 1> rows_;
    std::uint32_t size_ = 0;
};

/// Lists all the rows that are on: the checkers, their blocks, the scarce numbers, the bias, the countdown and the
/// phase.
using RowList = Rows<4 * kMostCheckers + 2 * 6 + 3>;

/// Lists the rows that a step switches: a checker and its blocks, the blocks of the opposing points within reach of its
/// two ends, the scarce numbers and the phase.
struct RowChanges {
    Rows<2 + 2 * 6 + 2 * 6 + 1> on;
    Rows<2 + 2 * 6 + 2 * 6 + 1> off;
};

/// A phase says what comes next: the numbers still to play and whether they were passed, or the numbers handed over, or
/// whose roll it is.
struct NextPhase {
    int row;
    int head;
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
    Points closed_to_them = 0;  ///< These are my points, in their numbering.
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

    NextPhase phase(const Play& play) const;

  private:
    void summarize(Mobility& mobility, const Side& mine) const;
    std::uint64_t blocked_by(int my_point) const;

    const Rules* rules_;
    const Side* theirs_;
    Points open_;
    std::uint32_t turn_;
    int countdown_;
    Points their_reach_;  // They hold these points or may come to them. The numbering is mine.
    int stage_with_contact_;
    std::uint64_t their_fixed_summary_;
    // This is padded, so that eight can be read behind any point.
    std::array<std::uint8_t, kPoints + 9> their_counts_{};
};

}  // namespace dicelab::gioul
