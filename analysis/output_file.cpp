#include "analysis/output_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <random>
#include <system_error>

#include "sim/interrupt.h"
#include "sim/text.h"

namespace dicelab {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kBufferSize = std::size_t{1} << 16;
constexpr mode_t kNewFileMode = 0666;

std::string last_error() { return std::generic_category().message(errno); }

[[noreturn]] void refuse(const std::string& path, const std::string& cause) {
    throw InputError("cannot write {}: {}. Give a file in a folder that exists and may be written", quote(path), cause);
}

/// Replacing these would cut off whoever holds their other end.
bool is_written_directly(const std::string& path) {
    std::error_code ignored;
    return path == "/dev/stdout" || path == "/dev/stderr" || path.starts_with("/dev/fd/") ||
           path.starts_with("/proc/self/fd/") || fs::is_other(fs::status(path, ignored));
}

/// The file that a symbolic link names, whether or not it exists yet.
fs::path follow_links(const std::string& path) {
    constexpr int kMostLinks = 40;
    std::error_code ignored;
    fs::path target = fs::absolute(path, ignored);
    for (int i = 0; i < kMostLinks && fs::is_symlink(target, ignored); ++i) {
        target = target.parent_path() / fs::read_symlink(target, ignored);
    }
    return target;
}

fs::path temporary_beside(const fs::path& target) {
    std::random_device entropy;
    return target.parent_path() / fmt::format(".dicelab-{:08x}{:08x}.tmp", entropy(), entropy());
}

}  // namespace

OutputFile::OutputFile(const std::string& path) : name_(path) {
    if (path == kStandardOutput) {
        descriptor_ = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    } else if (is_written_directly(path)) {
        descriptor_ = open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
    } else {
        open_replacement();
    }
    if (descriptor_ >= 0) return;
    const std::string cause = last_error();
    throw_if_interrupted();
    refuse(path, cause);
}

void OutputFile::open_replacement() {
    if (name_.empty()) refuse(name_, "the name is empty");
    target_ = follow_links(name_);
    struct stat old {};
    const bool exists = stat(target_.c_str(), &old) == 0;
    if (!exists && errno != ENOENT) refuse(name_, last_error());
    if (exists && S_ISDIR(old.st_mode)) refuse(name_, "it is a folder");
    if (exists && access(target_.c_str(), W_OK) != 0) refuse(name_, last_error());
    // Naming the file later goes through /proc, and not every file system has nameless files.
    if (access("/proc/self/fd", X_OK) == 0) {
        descriptor_ = open(target_.parent_path().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, kNewFileMode);
    }
    if (descriptor_ < 0) {
        temporary_ = temporary_beside(target_);
        descriptor_ = open(temporary_.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, kNewFileMode);
    }
    if (descriptor_ >= 0 && exists) fchmod(descriptor_, old.st_mode & ACCESSPERMS);
}

OutputFile::~OutputFile() {
    close(descriptor_);
    if (!temporary_.empty()) unlink(temporary_.c_str());
}

void OutputFile::check(const std::string& path) {
    // Opening and closing a pipe would tell its reader that the output has ended.
    if (!is_written_directly(path)) {
        const OutputFile probe(path);
    } else if (access(path.c_str(), W_OK) != 0) {
        refuse(path, last_error());
    }
}

fs::path OutputFile::identity(const std::string& path) {
    if (path == kStandardOutput || path == "/dev/stdout") return kStandardOutput;
    std::error_code ignored;
    return is_written_directly(path) ? fs::path(path) : fs::weakly_canonical(follow_links(path), ignored);
}

void OutputFile::write(std::string_view text) {
    buffer_ += text;
    if (buffer_.size() >= kBufferSize) drain();
}

void OutputFile::drain() {
    for (std::string_view left = buffer_; !left.empty();) {
        const ssize_t written = ::write(descriptor_, left.data(), left.size());
        if (written < 0 && errno == EPIPE) throw ClosedPipe();
        if (written < 0 && errno != EINTR) fail();
        left.remove_prefix(std::max<ssize_t>(written, 0));
        if (!left.empty() && target_.empty()) throw_if_interrupted();
    }
    buffer_.clear();
}

void OutputFile::flush() {
    drain();
    if (!target_.empty() && fsync(descriptor_) != 0) fail();
}

void OutputFile::commit() {
    flush();
    if (target_.empty()) return;
    if (temporary_.empty()) {
        temporary_ = temporary_beside(target_);
        const std::string nameless = fmt::format("/proc/self/fd/{}", descriptor_);
        if (linkat(AT_FDCWD, nameless.c_str(), AT_FDCWD, temporary_.c_str(), AT_SYMLINK_FOLLOW) != 0) fail();
    }
    if (rename(temporary_.c_str(), target_.c_str()) != 0) fail();
    temporary_.clear();
}

void OutputFile::fail() const {
    const std::string cause = last_error();
    throw RunError("could not write {}: {}{}", name_ == kStandardOutput ? "to standard output" : quote(name_), cause,
                   target_.empty() ? "" : ". An older file of that name is unchanged");
}

}  // namespace dicelab
