#include <fmt/format.h>

#include "analysis/stored_runs/json.h"
#include "base/text.h"

namespace dicelab::records {
namespace {

/// Reads up to 33 digits, so that sums of many can still be added.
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

void append_number(std::string& text, Wide number) {
    const auto narrow = static_cast<std::int64_t>(number);
    if (narrow != number) {
        text += fmt::format("{}", number);
        return;
    }
    const fmt::format_int digits(narrow);
    text.append(digits.data(), digits.size());
}

/// `before` ends with the key and its colon.
void append_three(std::string& text, std::string_view before, Wide first, Wide second, Wide third) {
    append_number(text.append(before) += '"', first);
    append_number(text += ' ', second);
    append_number(text += ' ', third);
    text += '"';
}

void append_moments(std::string& text, std::string_view before, const Moments& moments) {
    append_three(text, before, moments.sum, moments.squares, moments.by_games);
}

template <class Items, class Append>
void append_list(std::string& text, std::string_view before, const Items& items, Append append) {
    text.append(before) += '[';
    for (const auto& item : items) {
        append(text, item);
        text += ',';
    }
    if (!items.empty()) text.pop_back();
    text += ']';
}

void append_player(std::string& text, const PlayerTally& player) {
    append_three(text, R"({"counts":)", player.turns, player.starts, player.wins_starting);
    append_moments(text, R"(,"double_wins":)", player.double_wins);
    append_moments(text, R"(,"match_wins":)", player.match_wins);
    append_moments(text, R"(,"net_points":)", player.net_points);
    append_moments(text, R"(,"points":)", player.points);
    append_moments(text, R"(,"wins":)", player.wins);
    text += '}';
}

void append_ties(std::string& text, const TieTally& tally) {
    append_moments(text, R"({"shares":)", tally.shares);
    append_moments(text, R"(,"ties":)", tally.ties);
    text += '}';
}

void append_histogram(std::string& text, const Histogram& histogram) {
    append_list(text, "", histogram, [](std::string& pairs, const auto& pair) {
        append_number(pairs += '[', pair.first);
        append_number(pairs += ",\"", pair.second);
        pairs += "\"]";
    });
}

template <class Part>
Json as_json(const Part& part) {
    std::string text;
    append_json(text, part);
    return Json::parse(text);
}

/// Throws unless the sum lies within `least` and `most` for each game.
Moments decode_moments(const Json& json, Wide games, Wide least, Wide most) {
    const auto [sum, squares, by_games] = decode_three(json);
    require(sum >= games * least && sum <= games * most && squares >= 0, "a sum is impossible");
    return {sum, squares, by_games};
}

Histogram decode_histogram(const Json& json) {
    constexpr int kLargest = kMostTurns;
    Histogram histogram;
    for (const Json& pair : json) histogram[decode_int(pair.at(0), -kLargest, kLargest)] = decode_count(pair.at(1));
    return histogram;
}

}  // namespace

void append_json(std::string& text, const Tally& tally) {
    append_moments(text, R"({"first_mover_wins":)", tally.first_mover_wins);
    append_moments(text, R"(,"games":)", tally.games);
    if (tally.lead) append_moments(text, R"(,"lead":)", *tally.lead);
    append_list(text, R"(,"players":)", tally.players, append_player);
    append_number(text += R"(,"sets":")", tally.sets);
    text += '"';
    if (!tally.ties.empty()) append_list(text, R"(,"ties":)", tally.ties, append_ties);
    append_moments(text, R"(,"turns":)", tally.turns);
    text += '}';
}

Json encode(const Tally& tally) { return as_json(tally); }

Tally decode_tally(const Json& json) {
    constexpr int kLargest = kMostTurns;
    Tally tally;
    tally.sets = decode_count(json.at("sets"), kMostGames);
    tally.games = decode_moments(json.at("games"), tally.sets, 1, 4 * kLongestMatch);
    const Wide games = tally.games.sum;
    tally.first_mover_wins = decode_moments(json.at("first_mover_wins"), games, 0, 1);
    tally.turns = decode_moments(json.at("turns"), games, 1, kLargest);
    if (json.contains("lead")) tally.lead = decode_moments(json["lead"], games, -Wide{INT32_MAX}, INT32_MAX);
    tally.players.reserve(json.at("players").size());
    for (const Json& player : json.at("players")) {
        const auto counts = decode_three(player.at("counts"));
        tally.players.push_back(
            {decode_moments(player.at("wins"), games, 0, 1), decode_moments(player.at("points"), games, 0, kLargest),
             decode_moments(player.at("net_points"), games, -kLargest, kLargest),
             decode_moments(player.at("double_wins"), games, 0, 1),
             decode_moments(player.at("match_wins"), tally.sets, 0, 2), counts[0], counts[1], counts[2]});
    }
    for (const Json& entry : json.value("ties", Json::array()))
        tally.ties.push_back(
            {decode_moments(entry.at("ties"), games, 0, 1), decode_moments(entry.at("shares"), games, 0, kWholeWin)});
    return tally;
}

void append_json(std::string& text, const Histograms& histograms) {
    append_list(text, R"({"margins":)", histograms.margins, append_histogram);
    append_list(text, R"(,"points":)", histograms.points, append_histogram);
    append_histogram(text += R"(,"turns":)", histograms.turns);
    text += '}';
}

Json encode(const Histograms& histograms) { return as_json(histograms); }

Histograms decode_histograms(const Json& json) {
    Histograms histograms{decode_histogram(json.at("turns")), {}, {}};
    for (const Json& histogram : json.at("points")) histograms.points.push_back(decode_histogram(histogram));
    for (const Json& histogram : json.at("margins")) histograms.margins.push_back(decode_histogram(histogram));
    return histograms;
}

}  // namespace dicelab::records
