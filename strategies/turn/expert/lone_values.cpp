#include "strategies/turn/expert/lone_values.h"

#include <algorithm>
#include <optional>

namespace dicelab::turn {

LoneValues::LoneValues(const SheetSolution& solution)
    : solution_(solution), rules_(solution.rules()), expansion_(rules_, solution.stages(), solution.keying()) {}

/// A position that nobody comes to alone counts as the opening of its turn, or else as the end of the game.
float LoneValues::look_up(const Sighting& sighting, int place, int round) {
    Standing alone(1);
    alone.scores[0] = sighting.standing.score_at(place);
    alone.clock = round - 1;
    alone.is_last_turn = round == rules_.rounds;
    if (rules_.is_race() ? alone.scores[0] >= rules_.target : round > rules_.rounds) return 0;
    sheets_.assign(rules_.lasting->layout, numbers_, alone);
    std::optional<double> value;
    if (place == 0) value = solution_.value_of(expansion_.key_of(alone, sheets_, sighting.node, sighting.points));
    if (!value) value = solution_.value_of(expansion_.key_of(alone, sheets_, sheets_.opening(expansion_.referee()), 0));
    return static_cast<float>(value.value_or(0));
}

std::span<const float> LoneValues::of(const Sighting& sighting) {
    const Layout& layout = rules_.lasting->layout;
    const Standing& standing = sighting.standing;
    for (int place = 0; place < standing.players; ++place) {
        const auto sheet = sighting.numbers.subspan(std::size_t(place) * layout.sheet.size(), layout.sheet.size());
        const auto board = sighting.numbers.subspan(layout.board_at(standing.players));
        numbers_.assign(sheet.begin(), sheet.end());
        numbers_.insert(numbers_.end(), board.begin(), board.end());
        const int round = (standing.clock + place) / standing.players + 1;
        Latest& latest = latest_[standing.seat_at(place)];
        if (place == 0 && (sighting.node != Graph::kOpening || sighting.points > 0 || layout.has_opening_function)) {
            values_[place] = look_up(sighting, place, round);
            continue;
        }
        if (latest.round != round || latest.numbers != numbers_) {
            latest.numbers = numbers_;
            latest.round = round;
            latest.value = look_up(sighting, place, round);
        }
        values_[place] = latest.value;
    }
    return std::span(values_).first(standing.players);
}

}  // namespace dicelab::turn
