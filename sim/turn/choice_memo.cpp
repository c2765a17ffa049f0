#include "sim/turn/choice_memo.h"

#include <cmath>

#include "base/large_pages.h"

namespace dicelab::turn {
namespace {

std::atomic<int> memos_alive{0};

/// Returns the base-2 logarithm of the number of entries. The largest memo takes 16 MB. A tournament holds the memos of
/// all its entrants at once, so only the first few get more than 1 MB.
int bits_for(double keys_in_unit, int earlier_memos) {
    constexpr double kUsualUnits = 256;
    constexpr int kLargeMemos = 8;
    return std::clamp(std::ilogb(keys_in_unit * kUsualUnits) + 1, 12, earlier_memos < kLargeMemos ? 22 : 18);
}

}  // namespace

ChoiceMemo::ChoiceMemo(const Graph& graph, const Viewer& viewer)
    : unit_(graph.unit),
      branches_(graph.branches),
      keys_in_unit_(viewer.numbers() * branches_),
      bits_(bits_for(static_cast<double>(viewer.numbers()) * static_cast<double>(branches_), memos_alive++)),
      mask_((std::uint64_t{1} << bits_) - 1),
      most_units_((((std::uint64_t{1} << (32 - kPlaceBits)) - 1) << bits_) / branches_ / viewer.numbers()) {
    reserve_in_large_pages(entries_, mask_ + 1);
    entries_.resize(mask_ + 1);
    for (const Offer& offer : graph.offers) {
        first_effects_.push_back(static_cast<std::uint32_t>(effects_.size()));
        effects_.emplace_back();
        for (const Choice& choice : offer)
            effects_.push_back({choice.gain, choice.penalty, choice.next, choice.stops(), choice.goes_on()});
    }
}

ChoiceMemo::~ChoiceMemo() { --memos_alive; }

}  // namespace dicelab::turn
