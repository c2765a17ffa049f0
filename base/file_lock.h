#pragma once

#include <string>

#include "base/descriptor.h"

namespace dicelab {

/// Holds a checkpoint against other processes for as long as it lives. Each save replaces the checkpoint, so the lock
/// is on a file beside it. The system frees it when a process dies.
class FileLock {
  public:
    /// Throws an InputError if the checkpoint is no ordinary file, cannot be written or is in use.
    explicit FileLock(const std::string& checkpoint);
    ~FileLock() { unlink(path_.c_str()); }
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;

    static std::string path_for(const std::string& checkpoint);

    const std::string& path() const { return path_; }
    /// Returns a warning if the file system has no locks, as on many clusters; nothing is held then. Otherwise it is
    /// empty.
    const std::string& warning() const { return warning_; }

  private:
    std::string path_;
    std::string warning_;
    Descriptor file_;
};

}  // namespace dicelab
