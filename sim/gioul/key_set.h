// A key set holds the keys of states, for searches that meet millions.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace dicelab::gioul {

/// The set uses open addressing, since a set with a node for each of ten million keys takes ten times as long. No key
/// is 0.
class KeySet {
  public:
    /// Makes room for `more` keys, so that inserting them moves nothing that was prefetched.
    void reserve(std::size_t more) {
        while (3 * (size_ + more) > 2 * slots_.size()) grow();
    }

    /// This may be called only after `reserve`.
    void prefetch(std::uint64_t key) const { __builtin_prefetch(&slots_[first_slot(key)]); }

    bool empty() const { return size_ == 0; }
    bool contains(std::uint64_t key) const { return !empty() && slots_[slot_for(key)] == key; }

    /// Returns whether the key is new.
    bool insert(std::uint64_t key) {
        reserve(1);
        std::uint64_t& slot = slots_[slot_for(key)];
        size_ += slot == 0 ? 1 : 0;
        return std::exchange(slot, key) == 0;
    }

  private:
    std::size_t first_slot(std::uint64_t key) const {
        constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
        return key * kGoldenRatio >> shift_;
    }

    std::size_t slot_for(std::uint64_t key) const {
        std::size_t at = first_slot(key);
        while (slots_[at] != 0 && slots_[at] != key) at = (at + 1) & (slots_.size() - 1);
        return at;
    }

    void grow() {
        constexpr std::size_t kFewestSlots = 32;
        const std::size_t size = slots_.empty() ? kFewestSlots : 2 * slots_.size();
        shift_ = std::countl_zero(std::uint64_t{size}) + 1;
        for (const std::uint64_t key : std::exchange(slots_, std::vector<std::uint64_t>(size))) {
            if (key != 0) slots_[slot_for(key)] = key;
        }
    }

    std::vector<std::uint64_t> slots_;
    std::size_t size_ = 0;
    int shift_ = 0;
};

}  // namespace dicelab::gioul
