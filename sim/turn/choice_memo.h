#pragma once

#include <atomic>
#include <memory>

#include "sim/turn/view.h"

namespace dicelab::turn {

/// Remembers what a strategy chose, by the number of the view, the turn's points and the branch. Its room is fixed, so
/// a new choice may push out an old one. Threads share it without a lock, since an entry is a single word.
class ChoiceMemo {
  public:
    /// The strategy has a sight and is not random. The arguments must outlive the memo.
    ChoiceMemo(const Strategy& strategy, const Rules& rules, const Viewer& viewer);

    View view_of(const Standing& standing) const { return viewer_.view_of(standing); }

    /// Returns the choice after a roll of `node` that takes `branch`, with `points` before it. Where the rules allow
    /// no choice, that is a bust. `view` is that of `standing`.
    const Choice& choose(const Standing& standing, const View& view, std::uint32_t node, const Branch& branch,
                         int points) const {
        const std::uint64_t level = unit_.divide(points);
        const Offer& offer = offers_[branch.offer];
        if (level >= levels_ || view.number == View::kUnknown || points + branch.least_stop < view.least ||
            points + branch.most_gain >= view.most) [[unlikely]]
            return choice_at(offer, ask(standing, node, branch, points));

        // The low bits of the key find the entry, so that the branches of a node lie side by side. The entry holds the
        // other bits, which also move it out of the way of keys with the same low bits.
        const std::uint64_t key = (level * views_ + view.number) * branches_ + branch.number;
        const auto tag = static_cast<std::uint32_t>(key >> bits_) + 1;
        std::atomic<std::uint32_t>& entry = entries_[(key + (tag * kGoldenRatio >> (32 - bits_))) & mask_];
        const std::uint32_t known = entry.load(std::memory_order_relaxed);
        if (known >> kPlaceBits == tag) [[likely]]
            return choice_at(offer, known % (1U << kPlaceBits));
        const std::uint32_t place = ask(standing, node, branch, points);
        if (place < 1U << kPlaceBits) entry.store(tag << kPlaceBits | place, std::memory_order_relaxed);
        return choice_at(offer, place);
    }

  private:
    static constexpr int kPlaceBits = 10;
    static constexpr std::uint32_t kGoldenRatio = 0x9E3779B9;
    static constexpr Choice kBust{};

    /// A place counts from 1, and 0 stands for no choice. This selects by an index, since the dice decide and the CPU
    /// would guess a branch wrong.
    static const Choice& choice_at(const Offer& offer, std::uint32_t place) {
        const std::array<const Choice*, 2> firsts{&kBust, offer.data()};
        const std::uint32_t has_choice = place != 0 ? 1 : 0;
        return firsts[has_choice][place - has_choice];
    }

    std::uint32_t ask(const Standing& standing, std::uint32_t node, const Branch& branch, int points) const;

    const Strategy& strategy_;
    const Rules& rules_;
    const Viewer& viewer_;
    const Offer* offers_;
    ExactDivisor unit_;
    std::uint64_t branches_;
    std::uint64_t views_;
    int bits_;
    std::uint64_t mask_;
    std::uint64_t levels_;  // The keys of turns with fewer units of points fit an entry.
    std::unique_ptr<std::atomic<std::uint32_t>[]> entries_;
};

}  // namespace dicelab::turn
