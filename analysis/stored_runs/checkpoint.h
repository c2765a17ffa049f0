// A checkpoint keeps what has been played, so that the same command can go on from there.
#pragma once

#include <chrono>
#include <cstdint>
#include <set>

#include "analysis/stored_runs/record.h"
#include "base/descriptor.h"

namespace dicelab {

class FileLock;

/// Holds the file against other processes for as long as it lives.
class Checkpoint {
  public:
    /// Throws an InputError, and leaves the file untouched, if it is in use, is damaged or cannot be written.
    explicit Checkpoint(std::string path);
    ~Checkpoint();
    Checkpoint(const Checkpoint&) = delete;
    Checkpoint& operator=(const Checkpoint&) = delete;

    const std::string& path() const { return path_; }
    const std::string& lock_path() const;
    /// Returns a warning if the file could not be locked, or else an empty text.
    const std::string& warning() const;

    /// Returns the seed with which the study of that name was begun, if it was.
    std::optional<std::uint64_t> seed(const std::string& name) const;

    /// Says what became of a study whose games a release has changed.
    struct Outdated {
        const Study* study;
        std::string changes;
        bool is_kept;  ///< It was finished and is now the stored one. Any other begins again.
    };

    /// Gives each study what was played of it, unless that is outdated. The studies must outlive the checkpoint. Those
    /// among `replayed` play their games a second time. Throws an InputError if the checkpoint is of another plan.
    std::vector<Outdated> resume(std::vector<Study*> studies, const std::set<const Study*>& replayed);

    /// Copies the file as it is to FILE.old, or to FILE.old.2 and so on if that is taken. Returns the copy's path.
    std::string keep_old_file() const;

    /// Returns whether it is time to save again.
    bool due() const { return std::chrono::steady_clock::now() >= due_at_; }
    /// Returns whether a save now would keep saving to its share of the time.
    bool can_afford_save() const { return std::chrono::steady_clock::now() >= affordable_at_; }
    void save();
    /// Saves, but takes only a moment after an interrupt. Returns false if that was too short; the last save then
    /// stands.
    bool save_unless_too_late();

  private:
    void save(const std::function<void()>& between);
    std::optional<Outdated> resume(Study& study, Study stored, bool is_replayed) const;

    std::string path_;
    std::unique_ptr<FileLock> lock_;
    std::map<std::string, Study> stored_;  // The keys are the names of the studies.
    std::vector<const Study*> studies_;
    std::chrono::steady_clock::time_point due_at_;
    std::chrono::steady_clock::time_point affordable_at_;
    std::optional<std::chrono::steady_clock::time_point> give_up_at_;
};

}  // namespace dicelab
