#include "strategies/turn/table_columns.h"

#include <algorithm>
#include <set>

#include "sim/turn/strategy.h"
#include "strategies/turn/terms.h"

namespace dicelab::turn {

int StandingColumn::value_at(const Rules& rules, const Standing& standing) const {
    if (kind == Kind::score) return standing.contends_at(place) ? standing.score_at(place) : kOut;
    if (kind == Kind::leader) return best_opponent(rules, standing);
    if (kind == Kind::last_turn) return standing.is_last_turn ? 1 : 0;
    if (standing.is_last_turn)
        return std::max(0, rules.rounds - 1) * standing.players + standing.players - standing.to_follow;
    if (!rules.is_race()) return standing.clock + 1;
    return rules.ending == Ending::round ? standing.clock % standing.players + 1 : 1;
}

std::vector<StandingColumn> standing_columns(const Rules& rules, int players) {
    using Kind = StandingColumn::Kind;
    std::vector<StandingColumn> columns{{"score", Kind::score}};
    for (int place = 1; place < players; ++place)
        columns.push_back({players == 2 ? "opponent" : fmt::format("opponent_{}", place), Kind::score, place});
    if (rules.is_race() && (rules.ends_at_once() || players == 1)) return columns;
    columns.push_back({"turn", Kind::turn});
    if (rules.is_race()) columns.push_back({"last_turn", Kind::last_turn});
    return columns;
}

std::vector<std::string> memory_columns(const Graph& graph) {
    static const std::vector<std::string> kTaken{"action",     "choice",     "roll",       "turn",       "opponent_1",
                                                 "opponent_2", "opponent_3", "win_chance", "mean_turns", "mean_points"};
    std::vector<std::string> columns;
    for (const std::string& name : graph.memory_names) columns.push_back(outer_name(name, kTaken));
    return columns;
}

bool is_stop_or_roll(const Graph& graph) {
    return std::all_of(graph.offers.begin(), graph.offers.end(), [](const Offer& offer) {
        const PlainChoices plain(offer);
        return offer.size() < 2 || (offer.size() == 2 && plain.stop != nullptr && plain.way_on != nullptr &&
                                    plain.stop->gain == plain.way_on->gain);
    });
}

std::vector<std::uint32_t> nodes_after_stops(const Graph& graph) {
    std::set<std::uint32_t> nodes;
    for (const Offer& offer : graph.offers) {
        std::set<int> stops;
        for (const Choice& choice : offer) {
            if (choice.stops()) stops.insert(choice.gain);
        }
        for (const Choice& choice : offer) {
            if (choice.goes_on() && stops.contains(choice.gain)) nodes.insert(choice.next);
        }
    }
    return {nodes.begin(), nodes.end()};
}

}  // namespace dicelab::turn
