// An expansion finds where the exits of a stage lead from one position.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "sim/turn/sheets.h"
#include "strategies/turn/lasting/stage.h"

namespace dicelab::turn {

/// A keying says what tells the positions of a game apart. What nothing rests on is left out.
struct Keying {
    /// Keeps what the common rules rest on.
    Keying(const Rules& rules, int its_players);

    int players;
    /// Under this bit, moves that are the same but for the kind of turn have exits of their own.
    static constexpr std::uint8_t kTwinsApart = 128;
    std::uint8_t keeps = 0;  ///< These are that bit, and bits of `Reads`.
    bool has_roles = false;  ///< The seat of the mover counts, since the seats play differently.

    friend bool operator==(const Keying&, const Keying&) = default;
};

/// This is thrown when a move or a strategy turns out to rest on something that the keying leaves out.
struct KeyingTooNarrow {
    std::uint8_t reads;
};

/// Returns what `work(keying)` returns, for the narrowest keying that it can do with.
template <class Work>
auto with_wide_enough(Keying keying, Work work) {
    while (true) {
        try {
            return work(keying);
        } catch (const KeyingTooNarrow& lack) {
            keying.keeps |= lack.reads;
        }
    }
}

/// This is where an exit leads. Its places are in the playing order before the exit.
struct Arrival {
    bool ends_turn = false;
    std::uint32_t winners = 0;  ///< If the game is over, this has a bit for the place of each winner.
    int shift = 0;              ///< This is the place of the next mover.
    std::uint32_t node = 0;
    std::array<int, kMostPlayers> gains{};
    std::string key;
};

/// An expansion belongs to the thread that made it.
class Expansion {
  public:
    /// This is an exit that the position allows. Exits that differ only in the points that they bank may share an
    /// arrival, and each then has the rest of its gain.
    struct Way {
        std::uint32_t cell;
        std::uint32_t arrival;
        int more_gain;
    };

    Expansion(const Rules& rules, const Stages& stages, const Keying& keying);

    /// Returns the key of a position, which does not rest on the number of its node.
    std::string key_of(const Standing& standing, const Sheets& sheets, std::uint32_t node, int points) const;

    /// Each of these goes to a position.
    void go_to(std::string_view key, std::uint32_t node);
    void go_to(const Standing& standing, const Sheets& sheets, std::uint32_t node, int points);

    /// Tries each move there. Throws an InputError for a mistake in one.
    void try_moves();
    /// Follows each exit that best play may take, or only those that have a chance.
    void follow_all();
    void follow_likely(std::span<const double> chances_by_cell);

    /// Gives the cell of each such exit `worth(choice, writes)`, in place of following it.
    template <class Worth>
    void weigh_exits(std::span<double> cells, Worth worth) const {
        for (const Stage::Exit& exit : stage_->exits) {
            if (statuses_[exit.cell] == Status::taken)
                cells[exit.cell] = worth(tried_[exit.cell].choice, writes_of(exit.cell));
        }
    }

    const Rules& rules() const { return rules_; }
    const Keying& keying() const { return keying_; }
    const Stage& stage() const { return *stage_; }
    const Standing& standing() const { return standing_; }
    Sheets& sheets() { return sheets_; }
    Referee& referee() const { return referee_; }
    int points() const { return points_; }
    std::span<const Way> ways() const { return ways_; }
    std::span<const Arrival> arrivals() const { return std::span(arrivals_).first(arrivals_used_); }
    /// Best play takes the highest of these among equal choices: a win at once, or else the most points banked.
    std::span<const int> preferences() const { return preferences_; }

    /// One who knows where the arrivals lead turns this off. They then have neither a key nor a node.
    bool writes_keys = true;

  private:
    enum class Status : std::uint8_t { untried, forbidden, allowed, taken };
    struct Tried {
        Choice choice;
        std::uint32_t begin = 0;
        std::uint32_t end = 0;
    };

    void write_key(const Standing& standing, const Sheets& sheets, std::uint32_t node, int points,
                   std::string& key) const;
    [[noreturn]] void rethrow_at(const InputError& error, const std::string& roll, const Sheets& sheets) const;
    void require_kept(std::uint8_t reads) const;
    bool try_exit(const Stage::Exit& exit);
    void take_exits_of(const Stage::Step& offer);
    std::span<const SlotValue> writes_of(std::uint32_t cell) const {
        return std::span(writes_).first(tried_[cell].end).subspan(tried_[cell].begin);
    }
    template <class Wanted>
    void follow(Wanted is_wanted);
    void arrive(std::uint32_t cell, Arrival& arrival);

    const Rules& rules_;
    const Layout& layout_;
    const Stages& stages_;
    Keying keying_;
    Referee& referee_;
    const Stage* stage_ = nullptr;
    std::unordered_map<std::uint32_t, const Stage*> known_stages_;

    Limits limits_;
    Standing standing_;
    Sheets sheets_;
    Sheets later_;
    int points_ = 0;
    std::vector<int> numbers_;

    // These are by cell.
    std::vector<Status> statuses_;
    std::vector<Tried> tried_;
    std::vector<int> preferences_;

    std::vector<SlotValue> writes_;
    std::vector<Way> ways_;
    std::vector<Arrival> arrivals_;
    std::size_t arrivals_used_ = 0;
};

}  // namespace dicelab::turn
