#include "analysis/records/record.h"

#include "analysis/records/json.h"
#include "analysis/version.h"
#include "sim/text.h"
#include "strategies/text_file.h"

namespace dicelab {
namespace {

using namespace records;  // NOLINT(google-build-using-namespace): this file puts those parts together

constexpr const char* kFormat = "dicelab-record";
const std::vector<std::string> kKindNames{"checkpoint", "part", "manifest"};

Json encode_progress(const Progress& progress, const Details& keep) {
    if (progress.tally.sets == 0) return {};
    Json json{{"tally", encode(progress.tally)}, {"stopped_early", progress.stopped_early}};
    if (keep.distribution) json["distribution"] = encode(progress.distribution);
    for (const Tally& look : progress.looks) json["looks"].push_back(encode(look));
    return json;
}

Progress decode_progress(const Json& json, const Study& study, std::size_t matchup) {
    const std::size_t players = study.facts[matchup].labels.size();
    if (json.is_null()) return {Tally(static_cast<int>(players))};
    Progress progress{decode_tally(json.at("tally")), json.at("stopped_early").get<bool>()};
    const SetRange sets = study.shard_of(matchup);
    require(progress.tally.players.size() == players && progress.tally.sets > 0 && progress.tally.sets <= sets.size(),
            "a tally does not fit its plan");
    for (const Json& look : json.value("looks", Json::array())) progress.looks.push_back(decode_tally(look));
    std::uint64_t at = sets.begin;
    for (const Tally& look : progress.looks) {
        at = next_look(at);
        require(look.players.size() == players && sets.begin + look.sets == at && look.sets <= progress.tally.sets,
                "a look does not fit its tally");
    }
    require(!study.keep.looks || next_look(at) > sets.begin + progress.tally.sets, "a look is missing");
    if (study.keep.distribution) {
        progress.distribution = decode_distribution(json.at("distribution"));
        require(progress.distribution.points.size() == players && progress.distribution.margins.size() == players,
                "a distribution does not fit its plan");
    }
    return progress;
}

Json encode_study(const Study& study) {
    Json json{{"name", study.name},
              {"plan", encode(study.plan)},
              {"digests", study.digests},
              {"keep", encode(study.keep)},
              {"shard", {{"index", study.shard.index}, {"count", study.shard.count}}},
              {"spool", Json::array()}};
    for (std::size_t i = 0; i < study.facts.size(); ++i) {
        json["facts"].push_back(encode(study.facts[i]));
        json["progress"].push_back(encode_progress(study.progress[i], study.keep));
    }
    for (const SpoolSegment& segment : study.spool) {
        json["spool"].push_back({{"matchup", segment.matchup + 1},
                                 {"bytes", std::to_string(segment.bytes)},
                                 {"hash", std::to_string(segment.hash)}});
    }
    return json;
}

Study decode_study(const Json& json) {
    Study study{decode_plan(json.at("plan"))};
    const std::size_t matchups = study.plan.matchups.size();
    json.at("name").get_to(study.name);
    json.at("digests").get_to(study.digests);
    study.keep = decode_keep(json.at("keep"));
    study.shard.count = decode_int(json.at("shard").at("count"), 1, kMostShards);
    study.shard.index = decode_int(json.at("shard").at("index"), 1, study.shard.count);
    for (std::size_t i = 0; i < matchups; ++i) {
        study.facts.push_back(decode_facts(json.at("facts").at(i)));
        require(study.facts[i].labels.size() == study.plan.matchups[i].lineup.strategies.size(),
                "the labels do not fit the plan");
        study.progress.push_back(decode_progress(json.at("progress").at(i), study, i));
    }
    for (const Json& segment : json.at("spool")) {
        study.spool.push_back(
            {static_cast<std::size_t>(decode_int(segment.at("matchup"), 1, static_cast<int>(matchups)) - 1),
             decode_count(segment.at("bytes"), std::uint64_t{1} << 60), decode_count(segment.at("hash"))});
    }
    return study;
}

Record decode_checked(Json json, const std::string& name) {
    if (!json.is_object() || json.value("format", Json()) != kFormat)
        throw InputError("{} is no checkpoint, part or manifest of dicelab, or is damaged", quote(name));
    if (const int found = decode_int(json.at("format_version"), 1, INT32_MAX); found > kRecordVersion) {
        throw InputError("{} has format version {}, and this dicelab reads up to {}; use a later release", quote(name),
                         found, kRecordVersion);
    }
    const Json checksum = json.at("checksum");
    json.erase("checksum");
    require(checksum == digest(json.dump()), "its checksum does not match");
    if (json.at("dice_version") != kDiceVersion) {
        throw InputError("{} was played with version {} of the dice, and this dicelab has version {}", quote(name),
                         json["dice_version"].dump(), kDiceVersion);
    }
    const auto kind = find_name(json.at("kind").get<std::string>(), kKindNames);
    require(kind.has_value(), "its kind is unknown");
    Record record{static_cast<RecordKind>(*kind), {}};
    for (const Json& study : json.at("studies")) record.studies.push_back(decode_study(study));
    require(!record.studies.empty(), "it holds no study");
    return record;
}

/// What a matchup means, as against how it was typed.
Json meaning_of(const Study& study, std::size_t matchup) {
    const MatchupPlan& plan = study.plan.matchups[matchup];
    Json json = encode(study.facts[matchup]);
    json.update({{"strategies", plan.lineup.strategies},
                 {"roles", plan.roles},
                 {"values", plan.values},
                 {"entrants", plan.entrants},
                 {"turn", plan.lineup.turn ? Json(*plan.lineup.turn) : Json()}});
    return json;
}

Json settings_of(const Study& study) {
    const Plan& plan = study.plan;
    Json json = encode(Plan{{}, plan.varied, plan.schedule, 0, plan.confidence, plan.precision, plan.test});
    json.update({{"name", study.name}, {"number of matchups", plan.matchups.size()}});
    return json;
}

std::string first_difference(const Json& stored, const Json& other) {
    for (const auto& item : stored.items()) {
        if (item.value() != other.at(item.key()))
            return fmt::format("{} {}, not {}", item.key(), item.value().dump(), other.at(item.key()).dump());
    }
    return "";
}

}  // namespace

std::string encode_record(RecordKind kind, std::span<const Study* const> studies) {
    Json json{{"format", kFormat},
              {"format_version", kRecordVersion},
              {"dice_version", kDiceVersion},
              {"dicelab_version", version()},
              {"kind", kKindNames[static_cast<std::size_t>(kind)]}};
    for (const Study* study : studies) json["studies"].push_back(encode_study(*study));
    // The checksum is the first key in sorted order, so it can be put before the text that it covers.
    const std::string covered = json.dump();
    return fmt::format("{{\"checksum\":\"{}\",{}\n", digest(covered), std::string_view(covered).substr(1));
}

Record decode_record(std::string_view text, const std::string& name) {
    try {
        return decode_checked(parse_json(text), name);
    } catch (const Malformed& error) {
        throw InputError("{} is damaged: {}", quote(name), error.what());
    } catch (const Json::exception&) {
        throw InputError("{} is damaged: a field is missing or of the wrong type", quote(name));
    }
}

Record read_record(const std::string& path) { return decode_record(read_file(path, kLargestRecord), path); }

std::string plan_difference(const Study& stored, const Study& other) {
    if (const std::string found = first_difference(settings_of(stored), settings_of(other)); !found.empty())
        return "it has " + found;
    for (std::size_t i = 0; i < stored.facts.size(); ++i) {
        const std::string found = first_difference(meaning_of(stored, i), meaning_of(other, i));
        if (!found.empty()) return fmt::format("its matchup {} has {}", i + 1, found);
    }
    for (const auto& [path, sum] : stored.digests) {
        const auto now = other.digests.find(path);
        if (now == other.digests.end() || now->second != sum)
            return fmt::format("the strategy file {} has changed", quote(path));
    }
    return "";
}

}  // namespace dicelab
