#include "analysis/stored_runs/spool.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/supervision.h"
#include "base/text.h"

namespace dicelab {
namespace {

constexpr std::uint64_t kEmptyHash = 0xCBF29CE484222325;

/// The hash is FNV-1a, whose value is its whole state, so that a later process can carry it on.
std::uint64_t extend_hash(std::uint64_t hash, std::string_view bytes) {
    for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
    return hash;
}

}  // namespace

Spool::Spool(std::string path, std::vector<SpoolSegment>& segments) : path_(std::move(path)), segments_(segments) {
    file_.reset(open(path_.c_str(), O_RDWR | O_CLOEXEC | (segments.empty() ? O_CREAT : 0), DEFFILEMODE));
    if (file_.get() < 0)
        throw InputError("cannot open {}, which holds the checkpoint's games: {}", quote(path_),
                         std::generic_category().message(errno));
    for (const SpoolSegment& segment : segments) {
        std::uint64_t hash = kEmptyHash;
        if (!read(size_, segment.bytes, [&](std::string_view bytes) { hash = extend_hash(hash, bytes); }) ||
            hash != segment.hash) {
            throw InputError("{}, which holds the checkpoint's games, is damaged", quote(path_));
        }
        size_ += segment.bytes;
    }
}

void Spool::close() {
    sync();
    file_.reset();
}

void Spool::reopen() {
    file_.reset(open(path_.c_str(), O_RDWR | O_CLOEXEC));
    if (file_.get() < 0) fail();
}

void Spool::append(std::size_t matchup, std::string_view lines) {
    for (std::size_t done = 0; done < lines.size();) {
        const ssize_t written = TEMP_FAILURE_RETRY(
            pwrite(file_.get(), lines.data() + done, lines.size() - done, static_cast<off_t>(size_ + done)));
        if (written < 0) fail();
        done += written;
    }
    if (segments_.empty() || segments_.back().matchup != matchup) segments_.push_back({matchup, 0, kEmptyHash});
    segments_.back().bytes += lines.size();
    segments_.back().hash = extend_hash(segments_.back().hash, lines);
    size_ += lines.size();
}

void Spool::sync() const {
    if (file_.get() >= 0 && fsync(file_.get()) != 0) fail();
}

void Spool::copy_to(OutputFile& file) const {
    std::vector<std::tuple<std::size_t, std::uint64_t, std::uint64_t>> pieces;
    std::uint64_t next = 0;
    for (const SpoolSegment& segment : segments_)
        pieces.emplace_back(segment.matchup, std::exchange(next, next + segment.bytes), segment.bytes);
    std::sort(pieces.begin(), pieces.end());
    Phase phase("writing", size_);
    double copied = 0;
    const auto copy = [&](std::string_view bytes) {
        file.write(bytes);
        phase.report(copied += static_cast<double>(bytes.size()));
    };
    for (const auto& [matchup, offset, size] : pieces) {
        if (!read(offset, size, copy)) fail();
    }
}

bool Spool::read(std::uint64_t offset, std::uint64_t bytes, const std::function<void(std::string_view)>& use) const {
    std::string chunk(std::min<std::uint64_t>(bytes, 1 << 20), '\0');
    for (const std::uint64_t end = offset + bytes; offset < end;) {
        throw_if_interrupted();
        const ssize_t count = TEMP_FAILURE_RETRY(
            pread(file_.get(), chunk.data(), std::min(chunk.size(), end - offset), static_cast<off_t>(offset)));
        if (count <= 0) return false;
        use({chunk.data(), static_cast<std::size_t>(count)});
        offset += count;
    }
    return true;
}

void Spool::fail() const {
    throw RunError("could not keep the games in {}: {}", quote(path_), std::generic_category().message(errno));
}

}  // namespace dicelab
