#include "sim/turn/pool.h"

#include <fmt/ranges.h>
#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <numeric>

#include "base/errors.h"
#include "base/interrupt.h"
#include "base/text.h"

namespace dicelab::turn {
namespace {

/// Maps the sorted places of a roll's faces to its weight.
using RollWeights = std::map<std::vector<std::uint32_t>, double>;

constexpr int kMostGuideBits = 16;

[[noreturn]] void refuse_rolls() {
    throw InputError("these dice have more than {} distinct rolls; roll fewer, or give faces that play alike one name",
                     with_commas(kMostRollsOfPool));
}

class HandfulRolls {
  public:
    HandfulRolls(const Handful& handful, const std::vector<Face>& all_faces) : is_bag_(handful.die->is_bag) {
        double total = 0;
        for (const auto& [face, weight] : handful.die->weights) total += weight;
        for (const auto& [face, weight] : handful.die->weights) {
            if (weight == 0) continue;
            places_.push_back(std::lower_bound(all_faces.begin(), all_faces.end(), face) - all_faces.begin());
            weights_.push_back(is_bag_ ? weight : weight / total);
        }
        room_.assign(weights_.size() + 1, 0);
        for (std::size_t face = weights_.size(); face-- > 0;)
            room_[face] = room_[face + 1] + (is_bag_ ? weights_[face] : kMostDice);
        extend(0, handful.count, 1);
    }

    RollWeights take() { return std::move(rolls_); }

  private:
    /// The weights are multinomial, or hypergeometric for a bag, but for a factor that all rolls share.
    void extend(std::size_t face, int left, double weight) {
        if (left == 0) {
            rolls_.emplace(shown_, weight);
            if (rolls_.size() > kMostRollsOfPool) refuse_rolls();
            return;
        }
        if (room_[face] < left) return;
        const std::size_t before = shown_.size();
        for (int taken = 0; taken <= left && (!is_bag_ || taken <= weights_[face]); ++taken) {
            extend(face + 1, left - taken, weight);
            shown_.push_back(places_[face]);
            weight *= (is_bag_ ? weights_[face] - taken : weights_[face]) / (taken + 1);
        }
        shown_.resize(before);
    }

    bool is_bag_;
    std::vector<std::uint32_t> places_;
    std::vector<double> weights_;
    std::vector<double> room_;  // The faces from each on have room for so many dice.
    std::vector<std::uint32_t> shown_;
    RollWeights rolls_;
};

RollWeights together(const RollWeights& some, const RollWeights& others) {
    constexpr std::size_t kMostPairs = 20 * kMostRollsOfPool;
    if (some.size() * others.size() > kMostPairs) refuse_rolls();
    RollWeights rolls;
    for (const auto& [one, weight] : some) {
        throw_if_interrupted();
        for (const auto& [other, other_weight] : others) {
            std::vector<std::uint32_t> both(one.size() + other.size());
            std::merge(one.begin(), one.end(), other.begin(), other.end(), both.begin());
            rolls[std::move(both)] += weight * other_weight;
        }
        if (rolls.size() > kMostRollsOfPool) refuse_rolls();
    }
    return rolls;
}

Pool::Contents contents_of(std::span<const Handful> handfuls) {
    Pool::Contents contents;
    std::vector<Face>& faces = contents.faces;
    for (const Handful& handful : handfuls) {
        for (const auto& [face, weight] : handful.die->weights) faces.push_back(face);
    }
    std::sort(faces.begin(), faces.end());
    faces.erase(std::unique(faces.begin(), faces.end()), faces.end());

    RollWeights rolls{{{}, 1.0}};
    for (const Handful& handful : handfuls) rolls = together(rolls, HandfulRolls(handful, faces).take());
    double total = 0;
    for (const auto& [roll, weight] : rolls) total += weight;
    for (const auto& [roll, weight] : rolls) {
        contents.shown.insert(contents.shown.end(), roll.begin(), roll.end());
        contents.chances.push_back(weight / total);
    }
    return contents;
}

}  // namespace

std::string to_text(const Face& face) {
    if (const int* number = std::get_if<int>(&face)) return std::to_string(*number);
    std::string word = std::get<std::string>(face);
    std::replace(word.begin(), word.end(), ' ', '_');
    return word;
}

std::vector<std::int64_t> last_words(std::span<const double> chances) {
    constexpr double kWords = 0x1p32;
    const double total = std::accumulate(chances.begin(), chances.end(), 0.0);
    std::vector<std::int64_t> words;
    words.reserve(chances.size());
    double so_far = 0;
    for (const double chance : chances) {
        so_far += chance;
        words.push_back(std::llround(so_far / total * kWords) - 1);
    }
    return words;
}

Pool::Pool(std::span<const Handful> handfuls) : Pool(contents_of(handfuls)) {}

Pool::Pool(Contents contents)
    : contents_(std::move(contents)),
      dice_(contents_.shown.size() / rolls()),
      last_words_(last_words(contents_.chances)) {
    for (const Face& face : faces()) needs_commas_ |= to_text(face).find('-') != std::string::npos;
    guide_shift_ = 32 - std::min(kMostGuideBits, static_cast<int>(std::bit_width(rolls())) + 2);
    for (std::int64_t word = 0, roll = 0; word < std::int64_t{1} << 32; word += std::int64_t{1} << guide_shift_) {
        while (last_words_[roll] < word) ++roll;
        guide_.push_back(static_cast<std::uint32_t>(roll));
    }
}

std::string Pool::text(std::size_t roll, std::string_view separator) const {
    std::vector<std::string> texts;
    for (const std::uint32_t face : shown(roll)) texts.push_back(to_text(faces()[face]));
    return join(texts, !separator.empty() ? separator : needs_commas_ ? "," : "-");
}

/// Returns the sorted pieces of a roll's text. A word of several parts is split too, on both sides of a comparison.
std::vector<std::string> Pool::pieces(std::string_view text) const {
    const std::string plain = canonical_name(text);
    const auto found = words(plain, needs_commas_ ? ", " : ", -");
    std::vector<std::string> sorted(found.begin(), found.end());
    std::sort(sorted.begin(), sorted.end());
    return sorted;
}

std::optional<std::size_t> Pool::find(std::string_view typed) const {
    const std::vector<std::string> wanted = pieces(typed);
    std::optional<std::size_t> found;
    for (std::size_t roll = 0; roll < rolls(); ++roll) {
        const std::string own = text(roll);
        if (own == typed) return roll;
        if (!found && pieces(own) == wanted) found = roll;
    }
    // A text like `123556` has a die for each digit.
    const bool is_run_together = !found && typed.size() > 1 && typed.size() == shown(0).size() && to_whole(typed);
    return is_run_together ? find(fmt::format("{}", fmt::join(typed, " "))) : found;
}

}  // namespace dicelab::turn
