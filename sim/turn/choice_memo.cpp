#include "sim/turn/choice_memo.h"

#include <cmath>

#include "base/large_pages.h"

namespace dicelab::turn {
namespace {

/// Returns the bits of an entry's place. The most take 16 MB.
int bits_for(double keys_in_level) {
    constexpr double kUsualLevels = 256;
    return std::clamp(std::ilogb(keys_in_level * kUsualLevels) + 1, 12, 22);
}

}  // namespace

ChoiceMemo::ChoiceMemo(const Graph& graph, const Viewer& viewer)
    : unit_(graph.unit),
      branches_(graph.branches),
      views_(viewer.numbers()),
      bits_(bits_for(static_cast<double>(views_) * static_cast<double>(branches_))),
      mask_((std::uint64_t{1} << bits_) - 1),
      levels_((((std::uint64_t{1} << (32 - kPlaceBits)) - 1) << bits_) / branches_ / views_) {
    reserve_in_large_pages(entries_, mask_ + 1);
    entries_.resize(mask_ + 1);
    for (const Offer& offer : graph.offers) {
        first_effects_.push_back(static_cast<std::uint32_t>(effects_.size()));
        effects_.emplace_back();
        for (const Choice& choice : offer)
            effects_.push_back({choice.gain, choice.penalty, choice.next, choice.stops(), choice.goes_on()});
    }
}

}  // namespace dicelab::turn
