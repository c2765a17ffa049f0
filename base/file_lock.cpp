#include "base/file_lock.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include "base/errors.h"
#include "base/output_file.h"
#include "base/text.h"

namespace dicelab {

std::string FileLock::path_for(const std::string& checkpoint) {
    return OutputFile::identity(checkpoint).string() + ".lock";
}

FileLock::FileLock(const std::string& checkpoint) : path_(path_for(checkpoint)) {
    std::error_code ignored;
    if (OutputFile::identity(checkpoint) == kStandardOutput || std::filesystem::is_other(checkpoint, ignored))
        throw InputError("the checkpoint {} must be an ordinary file", quote(checkpoint));
    OutputFile::check(checkpoint);
    for (;;) {
        file_.reset(open(path_.c_str(), O_CREAT | O_RDWR | O_CLOEXEC, DEFFILEMODE));
        if (file_.get() < 0)
            throw InputError("cannot lock {}: {}", quote(path_), std::generic_category().message(errno));
        if (TEMP_FAILURE_RETRY(flock(file_.get(), LOCK_EX | LOCK_NB)) != 0) break;
        // The last holder may have removed the file between the opening and the locking.
        struct stat held {};
        if (fstat(file_.get(), &held) != 0 || held.st_nlink > 0) return;
    }
    if (errno == EWOULDBLOCK) {
        throw InputError("the checkpoint {} is in use by another process; wait for that, or give another file",
                         quote(checkpoint));
    }
    const std::string cause = std::generic_category().message(errno);
    warning_ = fmt::format("this file system cannot lock {} ({}); see to it that only one process uses it",
                           quote(checkpoint), cause);
}

}  // namespace dicelab
