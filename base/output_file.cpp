#include "base/output_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <random>
#include <system_error>

#include "base/descriptor.h"
#include "base/interrupt.h"
#include "base/text.h"

namespace dicelab {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kBufferSize = std::size_t{1} << 16;
constexpr mode_t kNewFileMode = 0666;

std::string last_error() { return std::generic_category().message(errno); }

[[noreturn]] void refuse(const std::string& path, const std::string& cause) {
    throw InputError("cannot write {}: {}. Give a file in a folder that exists and may be written", quote(path), cause);
}

int standard_output = STDOUT_FILENO;

bool is_descriptor(const std::string& path) {
    return path == "/dev/stdout" || path == "/dev/stderr" || path.starts_with("/dev/fd/") ||
           path.starts_with("/proc/self/fd/");
}

/// Returns the file that a symbolic link names, whether or not it exists yet, or else the name of an open descriptor.
fs::path follow_links(const std::string& path) {
    constexpr int kMostLinks = 40;
    std::error_code ignored;
    fs::path target = fs::absolute(path, ignored);
    for (int i = 0; i < kMostLinks && !is_descriptor(target) && fs::is_symlink(target, ignored); ++i) {
        target = target.parent_path() / fs::read_symlink(target, ignored);
    }
    return target;
}

bool is_standard_output(const std::string& path) {
    if (path == kStandardOutput) return true;
    const fs::path target = follow_links(path);
    return target == "/dev/stdout" || target == "/dev/fd/1" || target == "/proc/self/fd/1";
}

/// Returns whether the path is a descriptor, a pipe or a device. Replacing one would cut off whoever holds its other
/// end.
bool is_written_directly(const std::string& path) {
    std::error_code ignored;
    return is_descriptor(follow_links(path)) || fs::is_other(fs::status(path, ignored));
}

/// Syncs a folder, which makes a rename in it durable. Some file systems cannot sync a folder, and some folders cannot
/// be read.
bool sync_folder(const fs::path& path) {
    Descriptor folder;
    folder.reset(open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    return folder.get() < 0 || fsync(folder.get()) == 0 || (errno != EIO && errno != ENOSPC && errno != EDQUOT);
}

fs::path temporary_beside(const fs::path& target) {
    std::random_device entropy;
    return target.parent_path() / fmt::format(".dicelab-{:08x}{:08x}.tmp", entropy(), entropy());
}

}  // namespace

OutputFile::OutputFile(const std::string& path) : name_(path) {
    if (is_standard_output(path)) {
        descriptor_ = fcntl(standard_output, F_DUPFD_CLOEXEC, 0);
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
    if (is_standard_output(path) || !is_written_directly(path)) {
        const OutputFile probe(path);
    } else if (access(path.c_str(), W_OK) != 0) {
        refuse(path, last_error());
    }
}

fs::path OutputFile::identity(const std::string& path) {
    if (is_standard_output(path)) return kStandardOutput;
    std::error_code ignored;
    return is_written_directly(path) ? fs::path(path) : fs::weakly_canonical(follow_links(path), ignored);
}

std::optional<fs::path> OutputFile::file_behind(const std::string& path) {
    const bool is_standard = is_standard_output(path);
    if (!is_standard && !is_written_directly(path)) return std::nullopt;
    std::error_code ignored;
    const fs::path file = fs::canonical(is_standard ? fmt::format("/proc/self/fd/{}", standard_output) : path, ignored);
    return fs::is_regular_file(file, ignored) ? std::optional(file) : std::nullopt;
}

void OutputFile::reserve_standard_output() {
    standard_output = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    dup2(STDERR_FILENO, STDOUT_FILENO);
}

bool OutputFile::is_standard_output_a_terminal() { return isatty(standard_output) == 1; }

void OutputFile::write(std::string_view text) {
    buffer_ += text;
    if (buffer_.size() >= kBufferSize) drain();
}

void OutputFile::drain() {
    for (std::string_view left = buffer_; !left.empty();) {
        const ssize_t written = write_patiently(descriptor_, left);
        if (written < 0 && errno == EPIPE) throw ClosedPipe();
        if (written < 0) fail();
        left.remove_prefix(written);
        if (!left.empty() && target_.empty()) throw_if_interrupted();
    }
    buffer_.clear();
}

void OutputFile::write_over_start(std::string_view text) {
    drain();
    if (pwrite(descriptor_, text.data(), text.size(), 0) != static_cast<ssize_t>(text.size())) fail();
}

void OutputFile::flush() {
    drain();
    if (!target_.empty() && fsync(descriptor_) != 0) fail();
    // A network file system may report a full quota only when a descriptor is closed, and a copy will do.
    const int copy = fcntl(descriptor_, F_DUPFD_CLOEXEC, 0);
    if (copy >= 0 && close(copy) != 0 && errno != EINTR) fail();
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
    if (!sync_folder(target_.parent_path()))
        throw RunError("{} may not have reached the disk: {}", quote(name_), last_error());
}

void OutputFile::fail() const {
    const std::string cause = last_error();
    throw RunError("could not write {}: {}{}", name_ == kStandardOutput ? "to standard output" : quote(name_), cause,
                   target_.empty() ? "" : ". An older file of that name is unchanged");
}

}  // namespace dicelab
