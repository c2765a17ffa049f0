#pragma once

#include <atomic>
#include <vector>

#include "sim/turn/view.h"

namespace dicelab::turn {

/// Remembers what a strategy chose, by the number of the view, the turn's points and the branch. Its room is fixed, so
/// a new choice may push out an old one. Threads share it without a lock, since an entry is a single word.
class ChoiceMemo {
  public:
    /// This is where a choice is kept. Its tag is `kNowhere` if the choice rests on more than the number of the view.
    struct Slot {
        std::uint32_t entry;
        std::uint32_t tag;
    };
    static constexpr std::uint32_t kNowhere = ~0U;

    /// This is the place of a bust for which the rules allow no choice. The others count from 1.
    static constexpr std::uint32_t kNoChoice = 0;
    static constexpr std::uint32_t kNotKnown = ~0U;

    ChoiceMemo(const Graph& graph, const Viewer& viewer);
    ~ChoiceMemo();
    ChoiceMemo(const ChoiceMemo&) = delete;
    ChoiceMemo& operator=(const ChoiceMemo&) = delete;

    /// Returns the slot for a roll that takes `branch`, with `points` before it.
    Slot find(const View& view, const Branch& branch, int points) const {
        const std::uint64_t units = unit_.divide(points);
        if (units >= most_units_ || view.number == View::kUnknown || points + branch.least_stop < view.least ||
            points + branch.most_gain >= view.most) [[unlikely]]
            return {0, kNowhere};
        // The low bits of the key find the entry, so that the branches of a node lie side by side. The entry holds the
        // other bits, which also move it out of the way of keys with the same low bits.
        const std::uint64_t key = units * keys_in_unit_ + view.number * branches_ + branch.number;
        const auto tag = static_cast<std::uint32_t>(key >> bits_) + 1;
        const auto entry = static_cast<std::uint32_t>((key + (tag * kGoldenRatio >> (32 - bits_))) & mask_);
        __builtin_prefetch(&entries_[entry]);
        return {entry, tag};
    }

    /// Returns the place of the choice in its offer, or `kNotKnown`.
    std::uint32_t recall(Slot slot) const {
        const std::uint32_t known = entry_of(slot).load(std::memory_order_relaxed);
        return known >> kPlaceBits == slot.tag ? known % (1U << kPlaceBits) : kNotKnown;
    }

    void keep(Slot slot, std::uint32_t place) const {
        if (slot.tag != kNowhere && place < 1U << kPlaceBits)
            entry_of(slot).store(slot.tag << kPlaceBits | place, std::memory_order_relaxed);
    }

    /// This is what a remembered choice does to a turn, in a form that takes no branch to follow.
    struct Effect {
        int gain;
        int penalty;
        std::uint32_t next;
        std::uint8_t stops;
        std::uint8_t goes_on;
    };

    const Effect& effect_of(const Branch& branch, std::uint32_t place) const {
        return effects_[first_effects_[branch.offer] + place];
    }

  private:
    static constexpr int kPlaceBits = 10;
    static constexpr std::uint32_t kGoldenRatio = 0x9E3779B9;

    std::atomic_ref<std::uint32_t> entry_of(Slot slot) const { return std::atomic_ref(entries_[slot.entry]); }

    std::vector<Effect> effects_;
    std::vector<std::uint32_t> first_effects_;  // These are by offer.
    ExactDivisor unit_;
    std::uint64_t branches_;
    std::uint64_t keys_in_unit_;  // This wraps round only where `most_units_` is 0.
    int bits_;
    std::uint64_t mask_;
    std::uint64_t most_units_;  // The keys of turns with fewer units of points fit an entry.
    mutable std::vector<std::uint32_t> entries_;
};

}  // namespace dicelab::turn
