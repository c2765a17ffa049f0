#include "sim/turn/choice_memo.h"

#include <cmath>

namespace dicelab::turn {
namespace {

/// Returns the bits of an entry's place. The most take 8 MB.
int bits_for(double keys_in_level) {
    constexpr double kUsualLevels = 256;
    return std::clamp(std::ilogb(keys_in_level * kUsualLevels) + 1, 12, 21);
}

}  // namespace

ChoiceMemo::ChoiceMemo(const Strategy& strategy, const Rules& rules, const Viewer& viewer)
    : strategy_(strategy),
      rules_(rules),
      viewer_(viewer),
      offers_(rules.graph->offers.data()),
      unit_(rules.graph->unit),
      branches_(rules.graph->branches),
      views_(static_cast<std::uint64_t>(std::min(viewer.numbers(), 0x1p63))),
      bits_(bits_for(viewer.numbers() * static_cast<double>(branches_))),
      mask_((std::uint64_t{1} << bits_) - 1),
      levels_((((std::uint64_t{1} << (32 - kPlaceBits)) - 1) << bits_) / branches_ / views_),
      entries_(std::make_unique<std::atomic<std::uint32_t>[]>(mask_ + 1)) {}

std::uint32_t ChoiceMemo::ask(const Standing& standing, std::uint32_t node, const Branch& branch, int points) const {
    thread_local Offer scratch;
    const auto choices = Limits(rules_, standing.score()).allowed(offers_[branch.offer], points, scratch);
    if (choices.empty()) return 0;
    const Decision decision{rules_, standing, node, points, branch.offer, choices};
    return 1 + choices[choices.size() == 1 ? 0 : strategy_.choose(decision)].place;
}

}  // namespace dicelab::turn
