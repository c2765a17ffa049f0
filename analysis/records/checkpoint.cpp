#include "analysis/records/checkpoint.h"

#include <unistd.h>

#include "analysis/output_file.h"
#include "analysis/records/file_lock.h"
#include "sim/text.h"

namespace dicelab {
namespace {

constexpr auto kSavePeriod = std::chrono::seconds(2);

/// A checkpoint of very many matchups is saved less often, so that saving takes at most a fifth of the time.
constexpr int kPlayPerSave = 4;

}  // namespace

Checkpoint::Checkpoint(std::string path) : path_(std::move(path)), lock_(std::make_unique<FileLock>(path_)) {
    std::error_code ignored;
    if (!std::filesystem::exists(path_, ignored)) return;
    Record record = read_record(path_);
    if (record.kind != RecordKind::checkpoint)
        throw InputError("{} is a part or a manifest, not a checkpoint; give another file", quote(path_));
    stored_ = std::move(record.studies);
}

Checkpoint::~Checkpoint() = default;

const std::string& Checkpoint::lock_path() const { return lock_->path(); }

const std::string& Checkpoint::warning() const { return lock_->warning(); }

std::optional<std::uint64_t> Checkpoint::seed(const std::string& name) const {
    for (const Study& study : stored_) {
        if (study.name == name) return study.plan.schedule.seed;
    }
    return std::nullopt;
}

void Checkpoint::resume(std::vector<Study*> studies) {
    for (Study& stored : stored_) {
        const auto study =
            std::find_if(studies.begin(), studies.end(), [&](const Study* one) { return one->name == stored.name; });
        if (study == studies.end()) {
            throw InputError("the checkpoint {} is from another plan: it holds {}", quote(path_),
                             stored.name.empty() ? "a single command" : "the study " + quote(stored.name));
        }
        resume(**study, std::move(stored));
    }
    stored_.clear();
    studies_.assign(studies.begin(), studies.end());
    due_at_ = std::chrono::steady_clock::now() + kSavePeriod;
}

void Checkpoint::resume(Study& study, Study stored) const {
    const auto refuse = [&](const std::string& cause) {
        throw InputError(
            "the checkpoint {} is from another plan{}: {}. Give the same command, or another checkpoint file",
            quote(path_), study.name.empty() ? "" : " for " + quote(study.name), cause);
    };
    if (const std::string difference = plan_difference(stored, study); !difference.empty()) refuse(difference);
    if (stored.shard != study.shard)
        refuse(fmt::format("it is for shard {}/{}", stored.shard.index, stored.shard.count));
    if (study.shard.count > 1 && stored.plan.entries != study.plan.entries)
        refuse(fmt::format("it has {} games, and a shard cannot be extended", stored.plan.entries));
    if (study.keep.looks && !stored.keep.looks) refuse("it was begun without --convergence");
    if (study.keep.distribution && !stored.keep.distribution) refuse("it was begun without --distribution");
    if (study.keep.games != stored.keep.games)
        refuse(fmt::format("it was begun {} --games-out", stored.keep.games ? "with" : "without"));
    for (std::size_t i = 0; i < stored.progress.size(); ++i) {
        const Tally& tally = stored.progress[i].tally;
        if (tally.sets > study.shard_of(i).size())
            refuse(fmt::format("it already holds {} games, which is more than are asked for", tally.games.sum));
    }
    study.keep = stored.keep;
    study.progress = std::move(stored.progress);
    // A comparison that release 1.0 decided on less evidence goes on.
    for (std::size_t i = 0; study.plan.test && i < study.progress.size(); ++i) {
        Progress& progress = study.progress[i];
        progress.stopped_early = progress.stopped_early && stops_early(study, i, progress.tally);
    }
    study.spool = std::move(stored.spool);
}

void Checkpoint::save() {
    const auto start = std::chrono::steady_clock::now();
    try {
        OutputFile file(path_);
        file.write(encode_record(RecordKind::checkpoint, studies_));
        file.commit();
    } catch (const InputError& error) {
        // The path passed its check, so something has changed since.
        throw RunError("{}", error.what());
    }
    const auto end = std::chrono::steady_clock::now();
    due_at_ = end + std::max<std::chrono::steady_clock::duration>(kSavePeriod, kPlayPerSave * (end - start));
}

}  // namespace dicelab
