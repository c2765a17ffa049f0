#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace dicelab::turn {

/// A position table numbers the keys of positions in the order in which they are added. Many threads may search it
/// while none adds to it.
class PositionTable {
  public:
    std::uint32_t size() const { return static_cast<std::uint32_t>(ends_.size() - 1); }
    std::size_t bytes() const { return keys_.size(); }
    std::string_view key(std::uint32_t position) const {
        return {keys_.data() + ends_[position], ends_[position + 1] - ends_[position]};
    }

    std::optional<std::uint32_t> find(std::string_view key) const {
        const std::uint64_t bucket = buckets_[place_of(key, hash_of(key))];
        return bucket == 0 ? std::nullopt : std::optional(static_cast<std::uint32_t>(bucket) - 1);
    }
    /// Returns the number of the position, which is `size() - 1` if it is new.
    std::uint32_t add(std::string_view key);

  private:
    static std::uint32_t hash_of(std::string_view key) {
        return static_cast<std::uint32_t>(std::hash<std::string_view>()(key));
    }

    std::size_t place_of(std::string_view wanted, std::uint32_t hash) const {
        for (std::size_t place = hash;; ++place) {
            place &= buckets_.size() - 1;
            const std::uint64_t bucket = buckets_[place];
            if (bucket == 0 || (bucket >> 32 == hash && key(static_cast<std::uint32_t>(bucket) - 1) == wanted))
                return place;
        }
    }

    std::string keys_;
    std::vector<std::uint64_t> ends_{0};
    // A bucket is 0, or else has a hash above a position's number from 1. A standard map would take thrice the memory.
    std::vector<std::uint64_t> buckets_ = std::vector<std::uint64_t>(64);
};

}  // namespace dicelab::turn
