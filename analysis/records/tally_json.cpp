#include <fmt/format.h>

#include "analysis/records/json.h"
#include "sim/text.h"

namespace dicelab::records {
namespace {

/// Up to 33 digits, so that sums of many can still be added.
Wide decode_wide(std::string_view text) {
    constexpr std::size_t kMostDigits = 33;
    const std::string_view digits = text.substr(text.starts_with('-') ? 1 : 0);
    require(!digits.empty() && digits.size() <= kMostDigits &&
                digits.find_first_not_of("0123456789") == std::string_view::npos,
            "a sum is no whole number");
    Wide value = 0;
    for (const char digit : digits) value = 10 * value + (digit - '0');
    return text.starts_with('-') ? -value : value;
}

std::array<Wide, 3> decode_three(const Json& json) {
    const auto sums = words(json.get_ref<const std::string&>());
    require(sums.size() == 3, "a tally lacks a sum");
    return {decode_wide(sums[0]), decode_wide(sums[1]), decode_wide(sums[2])};
}

std::string encode(const Moments& moments) {
    return fmt::format("{} {} {}", moments.sum, moments.squares, moments.by_games);
}

/// The sum lies within `least` and `most` for each game.
Moments decode_moments(const Json& json, Wide games, Wide least, Wide most) {
    const auto [sum, squares, by_games] = decode_three(json);
    require(sum >= games * least && sum <= games * most && squares >= 0, "a sum is impossible");
    return {sum, squares, by_games};
}

Json encode(const Histogram& histogram) {
    Json pairs = Json::array();
    for (const auto& [value, games] : histogram) pairs.push_back({value, std::to_string(games)});
    return pairs;
}

Histogram decode_histogram(const Json& json) {
    constexpr int kLargest = kMostTurns;
    Histogram histogram;
    for (const Json& pair : json) histogram[decode_int(pair.at(0), -kLargest, kLargest)] = decode_count(pair.at(1));
    return histogram;
}

}  // namespace

Json encode(const Tally& tally) {
    Json json{{"sets", std::to_string(tally.sets)},
              {"games", encode(tally.games)},
              {"first_mover_wins", encode(tally.first_mover_wins)},
              {"turns", encode(tally.turns)}};
    for (const PlayerTally& player : tally.players) {
        json["players"].push_back(
            {{"wins", encode(player.wins)},
             {"points", encode(player.points)},
             {"net_points", encode(player.net_points)},
             {"double_wins", encode(player.double_wins)},
             {"match_wins", encode(player.match_wins)},
             {"counts", fmt::format("{} {} {}", player.turns, player.starts, player.wins_starting)}});
    }
    return json;
}

Tally decode_tally(const Json& json) {
    constexpr int kLargest = kMostTurns;
    Tally tally;
    tally.sets = decode_count(json.at("sets"), kMostGames);
    tally.games = decode_moments(json.at("games"), tally.sets, 1, 4 * kLongestMatch);
    const Wide games = tally.games.sum;
    tally.first_mover_wins = decode_moments(json.at("first_mover_wins"), games, 0, 1);
    tally.turns = decode_moments(json.at("turns"), games, 1, kLargest);
    for (const Json& player : json.at("players")) {
        const auto counts = decode_three(player.at("counts"));
        tally.players.push_back(
            {decode_moments(player.at("wins"), games, 0, 1), decode_moments(player.at("points"), games, 0, kLargest),
             decode_moments(player.at("net_points"), games, -kLargest, kLargest),
             decode_moments(player.at("double_wins"), games, 0, 1),
             decode_moments(player.at("match_wins"), tally.sets, 0, 2), counts[0], counts[1], counts[2]});
    }
    return tally;
}

Json encode(const Distribution& distribution) {
    Json json{{"turns", encode(distribution.turns)}, {"points", Json::array()}, {"margins", Json::array()}};
    for (const Histogram& histogram : distribution.points) json["points"].push_back(encode(histogram));
    for (const Histogram& histogram : distribution.margins) json["margins"].push_back(encode(histogram));
    return json;
}

Distribution decode_distribution(const Json& json) {
    Distribution distribution{decode_histogram(json.at("turns")), {}, {}};
    for (const Json& histogram : json.at("points")) distribution.points.push_back(decode_histogram(histogram));
    for (const Json& histogram : json.at("margins")) distribution.margins.push_back(decode_histogram(histogram));
    return distribution;
}

}  // namespace dicelab::records
