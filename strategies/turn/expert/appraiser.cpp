#include "strategies/turn/expert/appraiser.h"

#include <bit>

namespace dicelab::turn {

Appraiser::Appraiser(const Knowledge& knowledge)
    : knowledge_(knowledge),
      numbers_(knowledge.inputs.kinds().size()),
      changed_(numbers_.size() + 1),
      active_(2 * numbers_.size() + 1, {0, 1}) {
    if (knowledge.lone_solution) lone_values_.emplace(*knowledge.lone_solution);
}

std::span<const float> Appraiser::describe(const Sighting& sighting) {
    knowledge_.inputs.describe(sighting, lone_values_ ? lone_values_->of(sighting) : std::span<const float>(),
                               numbers_);
    return numbers_;
}

std::span<const Activity> Appraiser::encode(const Sighting& sighting) {
    describe(sighting);
    std::size_t count = 0;
    for (std::uint32_t input = 0; input < numbers_.size(); ++input) {
        changed_[count] = input;
        count += numbers_[input] != 0 ? 1 : 0;
    }
    Activity* next = &active_[1];
    for (const std::uint32_t input : std::span(changed_).first(count))
        next = knowledge_.scales[input].encode(numbers_[input], next);
    const std::span<const Activity> active(active_.data(), next);
    const double width = knowledge_.network.width;
    work += 110 + 2 * static_cast<double>(numbers_.size()) + static_cast<double>(active.size()) * (4 + width / 20) +
            knowledge_.players * (10 + width / 16) + (lone_values_ ? 200 : 0);
    return active;
}

Worths Appraiser::worths(std::span<const Activity> active, const Standing& standing) const {
    const Worths by_place = knowledge_.network.evaluate(active);
    Worths by_seat{};
    for (int place = 0; place < standing.players; ++place)
        by_seat[standing.seat_at(place)] = knowledge_.size_of_output * by_place[place];
    return by_seat;
}

Worths Appraiser::worths(const Sighting& sighting) {
    const Standing& standing = sighting.standing;
    if (!standing.is_over) return worths(encode(sighting), standing);
    Worths shares{};
    for (int seat = 0; standing.players > 1 && seat < standing.players; ++seat)
        shares[seat] = static_cast<float>(standing.contenders >> seat & 1) /
                       static_cast<float>(std::popcount(standing.contenders));
    return shares;
}

float Appraiser::reward(const Standing& before, const Standing& after) const {
    const Rules& rules = *knowledge_.rules;
    if (before.players > 1) return 0;
    if (rules.has_target()) return after.is_over || after.clock > before.clock ? -1 : 0;
    return static_cast<float>((after.scores[0] - before.scores[0]) * (rules.lowest_wins ? -1 : 1));
}

float share_of_loss(const Worths& worths, int players, int mover, int seat) {
    constexpr float kLeastShare = 1e-6F;
    float others = 0;
    for (int other = 0; other < players; ++other) others += other != mover ? worths[other] + kLeastShare : 0;
    return (worths[seat] + kLeastShare) / others;
}

}  // namespace dicelab::turn
