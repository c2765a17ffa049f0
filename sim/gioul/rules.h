// This file defines the variants of Gioul. docs/rules.md states the game.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "sim/rule_values.h"

namespace dicelab::gioul {

inline constexpr int kMostCheckers = 15;

/// Says which rolls hand their unused numbers to the opponent.
enum class Pass : std::uint8_t { all, doubles, started_ladders, none };
enum class Direction : std::uint8_t { opposite, same };

struct Rules {
    Pass pass = Pass::all;
    bool receiver_skips = false;
    bool plays_most = false;  ///< If set, a step that would shorten the play of a double is not legal.
    bool ladder = true;
    int ladder_after = 0;
    Direction direction = Direction::opposite;
    int checkers = kMostCheckers;
    /// So many of the turns that `ladder_after` makes plain came before the position at which play begins.
    int turns_played = 0;

    /// Returns how many turns from the beginning of play `ladder_after` makes plain. The players roll alternately.
    constexpr int plain_turns() const { return 2 * ladder_after - turns_played; }

    /// Returns the turn of the game at which play begins. Once doubles climb, it is the first at which they do.
    constexpr int first_turn() const { return turns_played + 1; }

    /// Returns the rules for play that begins with the game's turn number `turn`, from 1.
    constexpr Rules at_turn(int turn) const {
        Rules later = *this;
        later.turns_played = std::min(turn - 1, 2 * ladder_after);
        return later;
    }

    /// Returns whether a double climbs in this turn, counted from 0 at the beginning of play.
    constexpr bool ladder_applies(std::uint32_t turn) const {
        return ladder && turn >= static_cast<std::uint32_t>(plain_turns());
    }

    /// Returns whether what is left of a double passes, given whether it climbed and whether the roller played any of
    /// it.
    constexpr bool passes_double(bool climbs, bool started) const {
        return pass == Pass::started_ladders ? climbs && started : pass != Pass::none;
    }

    constexpr bool passes_ordinary_roll() const { return pass == Pass::all; }

    friend constexpr bool operator==(const Rules&, const Rules&) = default;
};

const std::vector<RuleSpec>& gioul_rule_specs();

/// Returns the same rules with the defaults of the Bulgarian form.
const std::vector<RuleSpec>& gul_bara_rule_specs();

Rules make_rules(const RuleValues& values);

}  // namespace dicelab::gioul
