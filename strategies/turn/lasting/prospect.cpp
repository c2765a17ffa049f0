#include "strategies/turn/lasting/prospect.h"

#include <boost/container/small_vector.hpp>

namespace dicelab::turn {

void add_prospects(const Expansion& expansion, std::span<const std::uint32_t> successors,
                   std::span<const std::uint8_t> stalls, std::vector<Prospect>& prospects) {
    const Rules& rules = expansion.rules();
    boost::container::small_vector<std::uint32_t, 128> positions;
    auto next = successors.begin();
    for (const Arrival& arrival : expansion.arrivals()) positions.push_back(arrival.winners == 0 ? *next++ : 0);
    for (const Expansion::Way& way : expansion.ways()) {
        const Arrival& arrival = expansion.arrivals()[way.arrival];
        const std::uint32_t position = positions[way.arrival];
        const int reward = rules.has_target() ? -int{arrival.ends_turn}
                                              : (arrival.gains[0] + way.more_gain) * (rules.lowest_wins ? -1 : 1);
        prospects.push_back({way.cell, position, reward, static_cast<std::uint16_t>(arrival.winners),
                             static_cast<std::uint8_t>(arrival.shift), arrival.ends_turn,
                             arrival.winners == 0 && stalls[position] != 0});
    }
}

}  // namespace dicelab::turn
