#include "analysis/game_records/dice_check.h"

#include <algorithm>

namespace dicelab {

void DiceCheck::add(const std::string& what, std::span<const double> chances, int times) {
    constexpr double kNegligible = 1e-16;
    Count& count = counts_[what];
    count.times += times;
    std::vector<double> after(count.chances.size() + chances.size() - 1);
    for (std::size_t more = 0; more < chances.size(); ++more) {
        count.expected += static_cast<double>(more) * chances[more];
        for (std::size_t before = 0; before < count.chances.size(); ++before)
            after[before + more] += count.chances[before] * chances[more];
    }
    const auto counts = [](double chance) { return chance > kNegligible; };
    const auto first = std::find_if(after.begin(), after.end(), counts);
    count.least += static_cast<int>(first - after.begin());
    count.chances.assign(first, std::find_if(after.rbegin(), after.rend(), counts).base());
}

std::optional<DiceCheck::Oddest> DiceCheck::oddest() const {
    std::optional<Oddest> oddest;
    for (const auto& [what, count] : counts_) {
        double as_few = 0;
        double as_many = 0;
        for (int times = count.least; const double chance : count.chances) {
            as_few += times <= count.times ? chance : 0;
            as_many += times++ >= count.times ? chance : 0;
        }
        const double chance = 2 * std::min(as_few, as_many) * static_cast<double>(counts_.size());
        if (!oddest || chance < oddest->chance) oddest = {what, count.times, count.expected, chance};
    }
    if (oddest) oddest->chance = std::min(1.0, oddest->chance);
    return oddest;
}

}  // namespace dicelab
