#include "analysis/stored_runs/record.h"

#include "analysis/stored_runs/dice_versions.h"
#include "analysis/stored_runs/json.h"
#include "analysis/stored_runs/outline.h"
#include "base/supervision.h"
#include "base/text.h"
#include "base/text_file.h"

namespace dicelab {
namespace {

using namespace records;  // NOLINT(google-build-using-namespace): this file puts those parts together

Progress decode_progress(const Json& json, const Study& study, std::size_t matchup) {
    const std::size_t players = study.facts[matchup].labels.size();
    if (json.is_null()) return {Tally(static_cast<int>(players))};
    Progress progress{decode_tally(json.at("tally")), json.at("stopped_early").get<bool>()};
    const SetRange sets = study.shard_of(matchup);
    const auto fits = [&](const Tally& tally) {
        return tally.players.size() == players && tally.lead.has_value() == (study.plan.has_rival() && matchup == 0) &&
               tally.ties.size() == (study.facts[matchup].scoring.ties ? players + 1 : 0);
    };
    require(fits(progress.tally) && progress.tally.sets > 0 && progress.tally.sets <= sets.size(),
            "a tally does not fit its plan");
    if (json.contains("looks")) {
        progress.looks.reserve(json["looks"].size());
        for (const Json& look : json["looks"]) progress.looks.push_back(decode_tally(look));
    }
    std::uint64_t at = sets.begin;
    for (const Tally& look : progress.looks) {
        at = next_look(at);
        require(fits(look) && sets.begin + look.sets == at && look.sets <= progress.tally.sets,
                "a look does not fit its tally");
    }
    require(!study.keep.looks || next_look(at) > sets.begin + progress.tally.sets, "a look is missing");
    if (study.keep.distribution) {
        progress.histograms = decode_histograms(json.at("distribution"));
        require(progress.histograms.points.size() == players && progress.histograms.margins.size() == players,
                "a distribution does not fit its plan");
    }
    return progress;
}

Study decode_study(const Json& json, const Outline& outline) {
    Study study{decode_plan(json.at("plan"))};
    const std::size_t matchups = study.plan.matchups.size();
    json.at("name").get_to(study.name);
    json.at("digests").get_to(study.digests);
    study.dice_version = decode_int(json.value("dice_version", Json(1)), 1, latest_dice_version());
    study.answers = json.value("answers", Answers());
    study.keep = decode_keep(json.at("keep"));
    study.shard.count = decode_int(json.at("shard").at("count"), 1, kMostShards);
    study.shard.index = decode_int(json.at("shard").at("index"), 1, study.shard.count);
    Phase phase("reading", matchups);
    for (std::size_t i = 0; i < matchups; ++i) {
        phase.at(i);
        study.facts.push_back(decode_facts(outline.item(json.at("facts"), i)));
        require(study.facts[i].labels.size() == study.plan.matchups[i].lineup.strategies.size(),
                "the labels do not fit the plan");
        study.progress.push_back(decode_progress(outline.item(json.at("progress"), i), study, i));
    }
    for (const Json& segment : json.at("spool")) {
        study.spool.push_back(
            {static_cast<std::size_t>(decode_int(segment.at("matchup"), 1, static_cast<int>(matchups)) - 1),
             decode_count(segment.at("bytes"), std::uint64_t{1} << 60), decode_count(segment.at("hash"))});
    }
    return study;
}

/// A record as it was written is checked as it stands. Only one that was laid out anew must be parsed whole.
bool has_right_checksum(std::string_view text, const Json& checksum) {
    const std::string start = fmt::format(R"({{"checksum":{},)", checksum.dump());
    if (text.starts_with(start) && checksum == Digest().add("{").add(trim(text.substr(start.size()))).text())
        return true;
    Json whole = parse_json(text);
    whole.erase("checksum");
    return checksum == digest(whole.dump());
}

Record decode_checked(std::string_view text, const std::string& name) {
    const Outline outline(text);
    const Json& json = outline.json();
    if (!json.is_object() || json.value("format", Json()) != kFormat)
        throw InputError("{} is no checkpoint, part or manifest of dicelab, or is damaged", quote(name));
    if (const int found = decode_int(json.at("format_version"), 1, INT32_MAX); found > kRecordVersion) {
        throw InputError("{} has format version {}, and this dicelab reads up to {}; use a later release", quote(name),
                         found, kRecordVersion);
    }
    require(has_right_checksum(text, json.at("checksum")), "its checksum does not match");
    if (const int found = decode_int(json.at("dice_version"), 1, INT32_MAX); found > latest_dice_version()) {
        throw InputError(
            "{} was played with version {} of the dice, and this dicelab knows up to {}; use a later release",
            quote(name), found, latest_dice_version());
    }
    const auto kind = find_name(json.at("kind").get<std::string>(), kKindNames);
    require(kind.has_value(), "its kind is unknown");
    Record record{static_cast<RecordKind>(*kind), {}};
    for (const Json& study : json.at("studies")) record.studies.push_back(decode_study(study, outline));
    require(!record.studies.empty(), "it holds no study");
    return record;
}

}  // namespace

Record decode_record(std::string_view text, const std::string& name) {
    try {
        return decode_checked(text, name);
    } catch (const Malformed& error) {
        throw InputError("{} is damaged: {}", quote(name), error.what());
    } catch (const Json::exception&) {
        throw InputError("{} is damaged: a field is missing or of the wrong type", quote(name));
    }
}

Record read_record(const std::string& path) {
    // The limit is for what has no end, such as a device. Whatever a run could write must open.
    std::error_code no_size;
    const std::size_t size = std::filesystem::file_size(path, no_size);
    return decode_record(read_file(path, no_size ? kLargestRecord : std::max(size, kLargestRecord)), path);
}

}  // namespace dicelab
