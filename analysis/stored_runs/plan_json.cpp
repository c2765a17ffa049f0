#include "analysis/stored_runs/json.h"
#include "analysis/tournament.h"
#include "base/text.h"

namespace dicelab::records {
namespace {

template <class Enum>
Enum decode_name(const Json& json, std::span<const std::string> names) {
    const auto found = find_name(json.get<std::string>(), names);
    require(found.has_value(), "a name is unknown");
    return static_cast<Enum>(*found);
}

double decode_between(const Json& json, double above, double below) {
    const auto value = json.get<double>();
    require(value > above && value < below, "a number is out of range");
    return value;
}

Json encode(const SequentialTest& test) {
    return {{"metric", kMetricNames[static_cast<std::size_t>(test.metric)]},
            {"expect", kExpectationNames[static_cast<std::size_t>(test.expectation)]},
            {"margin", test.margin},
            {"alpha", test.alpha},
            {"beta", test.beta}};
}

SequentialTest decode_test(const Json& json) {
    return {decode_name<Metric>(json.at("metric"), kMetricNames),
            decode_name<Expectation>(json.at("expect"), kExpectationNames), decode_between(json.at("margin"), 0, 1e6),
            decode_between(json.at("alpha"), 0, 1), decode_between(json.at("beta"), 0, 1)};
}

std::optional<int> decode_turn(const Json& json) {
    return json.contains("turn") ? std::optional(decode_int(json["turn"], 1, kMostTurns)) : std::nullopt;
}

MatchupPlan decode_matchup(const Json& json) {
    using Texts = std::vector<std::string>;
    MatchupPlan matchup{
        {json.at("game").get<std::string>(), json.at("strategies").get<Texts>(), json.at("rules").get<Texts>()},
        json.value("roles", Texts{}),
        json.value("values", Texts{})};
    if (json.contains("from")) matchup.lineup.from = json["from"].get<std::string>();
    matchup.lineup.turn = decode_turn(json);
    for (const Json& entrant : json.value("entrants", Json::array()))
        matchup.entrants.push_back(decode_int(entrant, 0, kMostEntrants - 1));
    return matchup;
}

void check(const Plan& plan) {
    require(!plan.matchups.empty() && plan.matchups.size() <= kMostMatchups, "the plan is empty");
    for (const MatchupPlan& matchup : plan.matchups) {
        const std::size_t seats = matchup.lineup.strategies.size();
        require(seats >= 1 && seats <= kMostPlayers && matchup.roles.size() == (plan.is_sweep() ? seats : 0) &&
                    matchup.values.size() == plan.varied.size() &&
                    matchup.entrants.size() == (plan.is_tournament() ? seats : 0),
                "a matchup does not fit its plan");
    }
}

/// The library parses any depth without recursion, but it copies and writes by recursion. Its parser's callback could
/// count the levels too, but with a callback the time grows with the square of the length of a list of objects.
void require_depth(const Json& json, int most_levels) {
    if (!json.is_structured()) return;
    require(most_levels > 0, "it is nested too deeply");
    for (const Json& item : json) require_depth(item, most_levels - 1);
}

}  // namespace

void require(bool condition, const char* what) {
    if (!condition) throw Malformed(what);
}

Json parse_json(std::string_view text) {
    constexpr int kDeepest = 32;
    Json json = Json::parse(text, nullptr, false);
    require(!json.is_discarded(), "it is not JSON, or is cut short");
    require_depth(json, kDeepest);
    return json;
}

std::uint64_t decode_count(const Json& json, std::uint64_t most) {
    const auto count = to_whole(json.get<std::string>());
    require(count && *count <= most, "a count is out of range");
    return *count;
}

int decode_int(const Json& json, int least, int most) {
    require(json.is_number_integer() && json.get<double>() >= least && json.get<double>() <= most,
            "a number is out of range");
    return json.get<int>();
}

Json encode(const MatchupPlan& matchup) {
    const Lineup& lineup = matchup.lineup;
    Json json{{"game", lineup.game}, {"strategies", lineup.strategies}, {"rules", lineup.rules}};
    if (lineup.from) json["from"] = *lineup.from;
    if (lineup.turn) json["turn"] = *lineup.turn;
    if (!matchup.roles.empty()) json["roles"] = matchup.roles;
    if (!matchup.values.empty()) json["values"] = matchup.values;
    if (!matchup.entrants.empty()) json["entrants"] = matchup.entrants;
    return json;
}

Json encode_settings(const Plan& plan) {
    return {{"seed", std::to_string(plan.schedule.seed)},
            {"first", kFirstNames[static_cast<std::size_t>(plan.schedule.first)]},
            {"paired", plan.schedule.paired},
            {"match_to", plan.schedule.match_to},
            {"games", std::to_string(plan.entries)},
            {"confidence", plan.confidence},
            {"precision", plan.precision ? Json(*plan.precision) : Json()},
            {"test", plan.test ? encode(*plan.test) : Json()},
            {"varied", plan.varied}};
}

Json encode(const Plan& plan) {
    Json json = encode_settings(plan);
    for (const MatchupPlan& matchup : plan.matchups) json["matchups"].push_back(encode(matchup));
    return json;
}

Plan decode_plan(const Json& json) {
    Plan plan;
    plan.schedule = {decode_count(json.at("seed")), decode_name<First>(json.at("first"), kFirstNames),
                     json.at("paired").get<bool>(), decode_int(json.at("match_to"), 0, kLongestMatch)};
    plan.entries = decode_count(json.at("games"), kMostGames);
    plan.confidence = decode_between(json.at("confidence"), kLeastConfidence, 1);
    if (!json.at("precision").is_null()) plan.precision = decode_between(json["precision"], 0, 1);
    if (!json.at("test").is_null()) plan.test = decode_test(json["test"]);
    json.at("varied").get_to(plan.varied);
    for (const Json& matchup : json.at("matchups")) plan.matchups.push_back(decode_matchup(matchup));
    check(plan);
    return plan;
}

Json encode(const Details& keep) {
    return {{"convergence", keep.looks}, {"distribution", keep.distribution}, {"games_out", keep.games}};
}

Details decode_keep(const Json& json) {
    return {json.at("convergence").get<bool>(), json.at("distribution").get<bool>(), json.at("games_out").get<bool>()};
}

Json encode(const MatchupFacts& facts) {
    const Scoring& scoring = facts.scoring;
    Json json{{"game", facts.game},
              {"rules", facts.rules},
              {"from", facts.from},
              {"labels", facts.labels},
              {"most_points", scoring.most_points},
              {"double_wins", scoring.double_wins},
              {"race", scoring.race},
              {"head_starts", scoring.head_starts}};
    if (facts.turn) json["turn"] = *facts.turn;
    if (scoring.ties) json["ties"] = true;
    if (scoring.uneven_turns) json["uneven_turns"] = true;
    if (scoring.lowest_wins) json["lowest_wins"] = true;
    if (scoring.fixed_length) json["fixed_length"] = true;
    return json;
}

MatchupFacts decode_facts(const Json& json) {
    MatchupFacts facts{json.at("game").get<std::string>(),
                       json.at("rules").get<std::string>(),
                       json.at("from").get<std::string>(),
                       json.at("labels").get<std::vector<std::string>>(),
                       {decode_int(json.at("most_points"), 1, kHighestScore), json.at("double_wins").get<bool>(),
                        json.at("race").get<bool>()}};
    facts.turn = decode_turn(json);
    facts.scoring.ties = json.value("ties", false);
    facts.scoring.uneven_turns = json.value("uneven_turns", false);
    facts.scoring.lowest_wins = json.value("lowest_wins", false);
    facts.scoring.fixed_length = json.value("fixed_length", false);
    for (const Json& points : json.at("head_starts"))
        facts.scoring.head_starts.push_back(decode_int(points, 0, kHighestScore));
    require(facts.scoring.head_starts.size() == (facts.scoring.race ? facts.labels.size() : 0),
            "the head starts do not fit the players");
    return facts;
}

}  // namespace dicelab::records
