#include "analysis/stored_runs/checkpoint.h"

#include <unistd.h>

#include "analysis/stored_runs/dice_versions.h"
#include "base/file_lock.h"
#include "base/output_file.h"
#include "base/text.h"
#include "base/text_file.h"

namespace dicelab {
namespace {

constexpr auto kSavePeriod = std::chrono::seconds(2);

/// A checkpoint of very many matchups is saved less often, so that saving takes at most a fifth of the time.
constexpr int kPlayPerSave = 4;
/// This limit leaves time to stop within a second.
constexpr auto kTimeAfterInterrupt = std::chrono::milliseconds(600);

}  // namespace

Checkpoint::Checkpoint(std::string path) : path_(std::move(path)), lock_(std::make_unique<FileLock>(path_)) {
    std::error_code ignored;
    if (!std::filesystem::exists(path_, ignored)) return;
    Record record = read_record(path_);
    if (record.kind != RecordKind::checkpoint)
        throw InputError("{} is a part or a manifest, not a checkpoint; give another file", quote(path_));
    for (Study& study : record.studies) stored_.emplace(std::string(study.name), std::move(study));
}

Checkpoint::~Checkpoint() = default;

const std::string& Checkpoint::lock_path() const { return lock_->path(); }

const std::string& Checkpoint::warning() const { return lock_->warning(); }

std::optional<std::uint64_t> Checkpoint::seed(const std::string& name) const {
    const auto found = stored_.find(name);
    return found == stored_.end() ? std::nullopt : std::optional(found->second.plan.schedule.seed);
}

std::vector<Checkpoint::Outdated> Checkpoint::resume(std::vector<Study*> studies,
                                                     const std::set<const Study*>& replayed) {
    std::vector<Outdated> outdated;
    for (Study* study : studies) {
        auto stored = stored_.extract(study->name);
        if (!stored) continue;
        if (const auto fate = resume(*study, std::move(stored.mapped()), replayed.contains(study)))
            outdated.push_back(*fate);
    }
    if (!stored_.empty()) {
        const std::string& name = stored_.begin()->first;
        throw InputError("the checkpoint {} is from another plan: it holds {}", quote(path_),
                         name.empty() ? "a single command" : "the study " + quote(name));
    }
    studies_.assign(studies.begin(), studies.end());
    due_at_ = std::chrono::steady_clock::now() + kSavePeriod;
    return outdated;
}

std::string Checkpoint::keep_old_file() const {
    std::string old = path_ + ".old";
    for (int number = 2; std::filesystem::exists(std::filesystem::symlink_status(old)); ++number)
        old = fmt::format("{}.old.{}", path_, number);
    OutputFile file(old);
    file.write(read_file(path_, std::filesystem::file_size(path_)));
    file.commit();
    return old;
}

std::optional<Checkpoint::Outdated> Checkpoint::resume(Study& study, Study stored, bool is_replayed) const {
    const auto refuse = [&](const std::string& cause) {
        throw InputError(
            "the checkpoint {} is from another plan{}: {}. Give the same command, or another checkpoint file",
            quote(path_), study.name.empty() ? "" : " for " + quote(study.name), cause);
    };
    const GameChanges changes = changes_since(stored.dice_version, study);
    if (const std::string difference = plan_difference(stored, study, changes.keys); !difference.empty())
        refuse(difference);
    if (stored.dice_version > study.dice_version)
        refuse(fmt::format("it has version {} of the dice, not {}", stored.dice_version, study.dice_version));
    if (stored.shard != study.shard)
        refuse(fmt::format("it is for shard {}/{}", stored.shard.index, stored.shard.count));
    if (study.shard.count > 1 && stored.plan.entries != study.plan.entries)
        refuse(fmt::format("it has {} games, and a shard cannot be extended", stored.plan.entries));
    if (study.keep.looks && !stored.keep.looks) refuse("it was begun without --convergence");
    if (study.keep.distribution && !stored.keep.distribution) refuse("it was begun without --distribution");
    if (study.keep.games != stored.keep.games)
        refuse(fmt::format("it was begun {} --games-out", stored.keep.games ? "with" : "without"));
    stored.plan.entries = study.plan.entries;
    for (std::size_t i = 0; i < stored.progress.size(); ++i) {
        const Tally& tally = stored.progress[i].tally;
        if (tally.sets > stored.shard_of(i).size())
            refuse(fmt::format("it already holds {} games, which is more than are asked for", tally.games.sum));
    }
    if (!changes.description.empty()) {
        const bool is_kept = stored.is_finished() && !is_replayed;
        if (is_kept) study = std::move(stored);
        return Outdated{&study, changes.description, is_kept};
    }
    study.keep = stored.keep;
    study.progress = std::move(stored.progress);
    // A comparison that release 1.0 decided on less evidence goes on.
    for (std::size_t i = 0; study.plan.test && i < study.progress.size(); ++i) {
        Progress& progress = study.progress[i];
        progress.stopped_early = progress.stopped_early && stops_early(study, i, progress.tally);
    }
    study.spool = std::move(stored.spool);
    return std::nullopt;
}

void Checkpoint::save() { save({}); }

bool Checkpoint::save_unless_too_late() {
    try {
        save([this] {
            if (!is_interrupted()) return;
            const auto now = std::chrono::steady_clock::now();
            if (!give_up_at_) give_up_at_ = now + kTimeAfterInterrupt;
            if (now >= *give_up_at_) throw Interrupted();
        });
    } catch (const Interrupted&) {
        return false;
    }
    return true;
}

void Checkpoint::save(const std::function<void()>& between) {
    const auto start = std::chrono::steady_clock::now();
    try {
        OutputFile file(path_);
        write_record(RecordKind::checkpoint, studies_, file, between);
        file.commit();
    } catch (const InputError& error) {
        // The path passed its check, so something has changed since.
        throw RunError("{}", error.what());
    }
    const auto end = std::chrono::steady_clock::now();
    affordable_at_ = end + kPlayPerSave * (end - start);
    due_at_ = std::max(affordable_at_, end + kSavePeriod);
}

}  // namespace dicelab
