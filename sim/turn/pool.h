// This file defines dice, and the rolls that they can show.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <variant>
#include <vector>

namespace dicelab::turn {

inline constexpr int kMostDice = 100;
inline constexpr std::size_t kMostRollsOfPool = 250'000;

/// Numbers sort before words.
using Face = std::variant<int, std::string>;

std::string to_text(const Face& face);

/// This is a die, or a bag from which things are drawn without putting back.
struct Die {
    /// These are sorted, with each face once. In a bag, a weight is how many of that face it holds.
    std::vector<std::pair<Face, double>> weights;
    bool is_bag = false;

    friend bool operator<(const Die& a, const Die& b) {
        return std::tie(a.is_bag, a.weights) < std::tie(b.is_bag, b.weights);
    }
};

struct Handful {
    const Die* die;
    int count;
};

/// Returns the last 32-bit word that draws each of `chances`. It is -1 before the first that can be drawn.
std::vector<std::int64_t> last_words(std::span<const double> chances);

/// A pool is a set of dice that are rolled together, with each distinct roll that they can show. A roll has no order.
class Pool {
  public:
    /// All else in a pool follows from these.
    struct Contents {
        std::vector<Face> faces;
        std::vector<std::uint32_t> shown;  ///< This has the faces of one roll after another.
        std::vector<double> chances;
    };

    /// Throws an InputError if the dice are past the limits.
    explicit Pool(std::span<const Handful> handfuls);
    explicit Pool(Contents contents);

    const Contents& contents() const { return contents_; }
    std::size_t rolls() const { return contents_.chances.size(); }
    double chance(std::size_t roll) const { return contents_.chances[roll]; }
    const std::vector<Face>& faces() const { return contents_.faces; }
    /// Returns the faces of a roll, as sorted places among `faces`.
    std::span<const std::uint32_t> shown(std::size_t roll) const {
        return {contents_.shown.data() + roll * dice_, dice_};
    }

    std::size_t draw(std::uint32_t word) const {
        std::size_t roll = guide_[word >> guide_shift_];
        // The first step takes no branch, which the CPU would often guess wrong.
        roll += static_cast<std::size_t>(last_words_[roll] < word);
        while (last_words_[roll] < word) ++roll;
        return roll;
    }

    /// Writes a roll like `1-5-5`, or with commas if a face holds a `-`, unless a separator is given. The text is empty
    /// if there are no dice.
    std::string text(std::size_t roll, std::string_view separator = {}) const;
    /// Finds a typed roll, whose faces may come in any order. Returns nothing if these dice cannot show them.
    std::optional<std::size_t> find(std::string_view typed) const;

  private:
    std::vector<std::string> pieces(std::string_view text) const;

    Contents contents_;
    std::size_t dice_;
    bool needs_commas_ = false;
    std::vector<std::int64_t> last_words_;
    // The guide has the first roll that a word with these high bits can draw (Chen and Asau, 1974).
    std::vector<std::uint32_t> guide_;
    int guide_shift_ = 0;
};

}  // namespace dicelab::turn
