#pragma once

#include <atomic>
#include <memory>

#include "sim/turn/view.h"

namespace dicelab::turn {

/// Remembers what a strategy chose, by the number of the view, the turn's points and the branch. Its room is fixed, so
/// a new choice may push out an old one. Threads share it without a lock, since an entry is a single word.
class ChoiceMemo {
  public:
    /// This is where a choice is kept. Its entry is null if the choice rests on more than the number of the view.
    struct Slot {
        std::atomic<std::uint32_t>* entry;
        std::uint32_t tag;
    };

    /// This is the place of a bust for which the rules allow no choice. The others count from 1.
    static constexpr std::uint32_t kNoChoice = 0;
    static constexpr std::uint32_t kNotKnown = ~0U;

    ChoiceMemo(const Graph& graph, const Viewer& viewer);

    /// Returns the slot for a roll that takes `branch`, with `points` before it.
    Slot find(const View& view, const Branch& branch, int points) const {
        const std::uint64_t level = unit_.divide(points);
        if (level >= levels_ || view.number == View::kUnknown || points + branch.least_stop < view.least ||
            points + branch.most_gain >= view.most) [[unlikely]]
            return {nullptr, 0};
        // The low bits of the key find the entry, so that the branches of a node lie side by side. The entry holds the
        // other bits, which also move it out of the way of keys with the same low bits.
        const std::uint64_t key = (level * views_ + view.number) * branches_ + branch.number;
        const auto tag = static_cast<std::uint32_t>(key >> bits_) + 1;
        return {&entries_[(key + (tag * kGoldenRatio >> (32 - bits_))) & mask_], tag};
    }

    /// Returns the place of the choice in its offer, or `kNotKnown`.
    static std::uint32_t recall(Slot slot) {
        if (slot.entry == nullptr) return kNotKnown;
        const std::uint32_t known = slot.entry->load(std::memory_order_relaxed);
        return known >> kPlaceBits == slot.tag ? known % (1U << kPlaceBits) : kNotKnown;
    }

    static void keep(Slot slot, std::uint32_t place) {
        if (slot.entry != nullptr && place < 1U << kPlaceBits)
            slot.entry->store(slot.tag << kPlaceBits | place, std::memory_order_relaxed);
    }

  private:
    static constexpr int kPlaceBits = 10;
    static constexpr std::uint32_t kGoldenRatio = 0x9E3779B9;

    ExactDivisor unit_;
    std::uint64_t branches_;
    std::uint64_t views_;
    int bits_;
    std::uint64_t mask_;
    std::uint64_t levels_;  // The keys of turns with fewer units of points fit an entry.
    std::unique_ptr<std::atomic<std::uint32_t>[]> entries_;
};

}  // namespace dicelab::turn
