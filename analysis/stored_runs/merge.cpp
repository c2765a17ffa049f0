#include "analysis/stored_runs/merge.h"

#include "analysis/stored_runs/dice_versions.h"
#include "analysis/stored_runs/record.h"
#include "base/supervision.h"
#include "base/text.h"

namespace dicelab {
namespace {

Study take_study(Record record, const std::string& path, const std::optional<std::string>& wanted) {
    if (!wanted && record.studies.size() == 1) return std::move(record.studies[0]);
    std::vector<std::string> names;
    for (Study& study : record.studies) {
        if (study.name == wanted) return std::move(study);
        names.push_back(quote(study.name));
    }
    if (record.studies[0].name.empty())
        throw InputError("{} is of no experiment; leave out --study", quote(path)).about("study");
    throw InputError("{} holds a whole experiment; name one of its studies with --study: {}", quote(path),
                     join(names, ", "));
}

Study read_part(const std::string& path, const MergeSettings& settings) {
    Study part = take_study(read_record(path), path, settings.study);
    if (part.plan.entries == 0) throw InputError("{} is the manifest of an exact result, and is no part", quote(path));
    const auto has_stopped = [](const Progress& progress) { return progress.stopped_early; };
    const bool is_cut_short =
        part.shard.count > 1 && std::any_of(part.progress.begin(), part.progress.end(), has_stopped);
    if (!settings.is_partial && (!part.is_finished() || is_cut_short)) {
        throw InputError(
            "{} is unfinished; give its command again to complete it, or add --partial for the games so far",
            quote(path));
    }
    return part;
}

void require_same_plan(const Study& part, const std::string& path, const Study& first, int shards,
                       const std::string& first_path) {
    // A part that names no turn may agree with one that names the first, whichever of them is given first.
    std::string difference = plan_difference(first, part).empty() ? "" : plan_difference(part, first);
    if (difference.empty() && part.plan.entries != first.plan.entries)
        difference = fmt::format("it has {} games, not {}", part.plan.entries, first.plan.entries);
    if (difference.empty() && part.shard.count != shards)
        difference = fmt::format("it is one of {} shards, not of {}", part.shard.count, shards);
    if (difference.empty() && part.dice_version != first.dice_version) {
        const std::string changes = describe_change(std::max(part.dice_version, first.dice_version));
        throw InputError(
            "{} and {} hold other games, which must not be mixed: in the newer one, {}. Play the older part again; or "
            "merge each "
            "set by itself, with --partial",
            quote(path), quote(first_path), changes);
    }
    if (!difference.empty())
        throw InputError("{} is from another plan than {}: {}", quote(path), quote(first_path), difference);
}

/// A look of the whole run holds all of the parts before it, and the beginning of the part that it falls in.
void add_looks(const Progress& part, SetRange sets, std::uint64_t all_sets, Progress& whole) {
    std::size_t own = 0;
    std::size_t number = 0;
    for (std::uint64_t look = next_look(0); look <= all_sets; look = next_look(look), ++number) {
        if (number == whole.looks.size()) whole.looks.emplace_back(static_cast<int>(part.tally.players.size()));
        if (look > sets.begin) whole.looks[number] += look > sets.end ? part.tally : part.looks[own++];
    }
}

void add_part(const Study& part, Study& whole) {
    whole.answers.insert(part.answers.begin(), part.answers.end());
    whole.keep = {whole.keep.looks && part.keep.looks && part.is_finished(),
                  whole.keep.distribution && part.keep.distribution, false};
    for (std::size_t i = 0; i < whole.progress.size(); ++i) {
        Progress& progress = whole.progress[i];
        progress.tally += part.progress[i].tally;
        progress.histograms += part.progress[i].histograms;
        if (whole.keep.looks) {
            add_looks(part.progress[i], part.shard_of(i), whole.sets(i), progress);
        } else {
            progress.looks.clear();
        }
    }
}

/// Lists the missing shards, as in `3/16, 7/16 to 9/16`.
std::string describe_missing(const std::map<int, std::string>& found, int shards) {
    constexpr std::size_t kMostListed = 20;
    std::vector<std::string> gaps;
    for (int first = 1; first <= shards && gaps.size() < kMostListed; ++first) {
        if (found.contains(first)) continue;
        const auto next = found.upper_bound(first);
        const int last = next == found.end() ? shards : next->first - 1;
        gaps.push_back(first == last ? fmt::format("{}/{}", first, shards)
                                     : fmt::format("{}/{} to {}/{}", first, shards, last, shards));
        first = last;
    }
    return join(gaps, ", ");
}

}  // namespace

Study merge_parts(std::span<const std::string> paths, const MergeSettings& settings) {
    if (paths.empty()) throw InputError("merge needs the files that --shard wrote");
    Study part = read_part(paths[0], settings);
    const int shards = part.shard.count;
    if (shards == 1 && paths.size() == 1) return part;
    Study whole{part.plan, part.name, part.keep, {}, part.facts, part.digests};
    whole.dice_version = part.dice_version;
    for (const MatchupFacts& facts : whole.facts) whole.progress.push_back({Tally(facts.players())});

    std::map<int, std::string> found;
    Phase phase("merging", paths.size());
    for (const std::string& path : paths) {
        phase.at(found.size());
        if (!found.empty()) part = read_part(path, settings);
        require_same_plan(part, path, whole, shards, paths[0]);
        if (const auto [earlier, is_new] = found.emplace(part.shard.index, path); !is_new) {
            throw InputError("part {}/{} is repeated, in {} and {}; give each once", part.shard.index, shards,
                             quote(earlier->second), quote(path));
        }
        add_part(part, whole);
    }
    if (const std::size_t missing = shards - found.size(); missing > 0) {
        whole.keep.looks = false;
        if (settings.is_partial) return whole;
        throw InputError("{} of {} parts {} missing: {}. With --partial, merge gives the result of the others", missing,
                         shards, missing == 1 ? "is" : "are", describe_missing(found, shards));
    }
    return whole;
}

}  // namespace dicelab
