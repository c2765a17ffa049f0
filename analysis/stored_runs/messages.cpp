#include "analysis/stored_runs/messages.h"

#include "analysis/stored_runs/json.h"

namespace dicelab {
namespace {

using records::Json;

/// CBOR is shorter than JSON text, and carries a path that is no UTF-8.
std::string pack(const Json& json) {
    std::string bytes;
    Json::to_cbor(json, bytes);
    return bytes;
}

Json unpack(std::string_view message) { return Json::from_cbor(message); }

}  // namespace

std::string encode_briefing(const Briefing& briefing) {
    return pack(Json::array({records::encode(briefing.plan), records::encode(briefing.keep), briefing.digests,
                             briefing.folder.string(), briefing.bot_timeout, briefing.isa, briefing.threads}));
}

Briefing decode_briefing(std::string_view message) {
    const Json json = unpack(message);
    return {records::decode_plan(json[0]),
            records::decode_keep(json[1]),
            json[2].get<std::map<std::string, std::string>>(),
            json[3].get<std::string>(),
            json[4].get<double>(),
            json[5].get<std::string>(),
            json[6].get<int>()};
}

std::string encode_orders(std::span<const Order> orders) {
    Json json = Json::array();
    for (const Order& order : orders) json.push_back({order.job_index, order.sets.begin, order.sets.end});
    return pack(json);
}

std::vector<Order> decode_orders(std::string_view message) {
    std::vector<Order> orders;
    for (const Json& order : unpack(message)) orders.push_back({order[0], {order[1], order[2]}});
    return orders;
}

std::string encode_results(std::span<const BlockResult> results) {
    Json json = Json::array();
    for (const BlockResult& result : results) {
        Json games = Json::array();
        for (const GameRecord& game : result.games) {
            const auto points = std::span(game.outcome.points).first(result.tally.players.size());
            Json& numbers = games.emplace_back(Json::array(
                {game.index, game.game, game.starter, game.outcome.winner, game.outcome.turns, game.outcome.tied}));
            for (const int own : points) numbers.push_back(own);
        }
        json.push_back(Json::array(
            {records::encode(result.tally), records::encode(result.histograms), std::move(games), result.seconds}));
    }
    return pack(json);
}

std::vector<BlockResult> decode_results(std::string_view message) {
    constexpr std::size_t kFirstPoints = 6;
    std::vector<BlockResult> results;
    for (const Json& json : unpack(message)) {
        results.push_back({records::decode_tally(json[0]), records::decode_histograms(json[1]), {}, json[3]});
        for (const Json& numbers : json[2]) {
            GameRecord game{numbers[0], numbers[1], numbers[2], {numbers[3], numbers[4], {}, numbers[5]}};
            for (std::size_t i = kFirstPoints; i < numbers.size(); ++i)
                game.outcome.points[i - kFirstPoints] = numbers[i];
            results.back().games.push_back(game);
        }
    }
    return results;
}

}  // namespace dicelab
