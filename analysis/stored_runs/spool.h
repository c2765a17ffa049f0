// A spool keeps the rows of --games-out beside a checkpoint, so that they outlive the process too.
#pragma once

#include <cstdint>
#include "analysis/plan.h"
#include "base/descriptor.h"
#include "base/output_file.h"

namespace dicelab {

/// The study lists the segments of the file that count. Whatever a killed process wrote after them is overwritten.
class Spool {
  public:
    /// Throws an InputError if the file does not hold `segments`, which must outlive the spool.
    Spool(std::string path, std::vector<SpoolSegment>& segments);

    /// An experiment may have more studies than a process may have open files, so each is open only in its turn.
    void close();
    void reopen();

    void append(std::size_t matchup, std::string_view lines);

    /// Flushes the file to the disk. Call it before saving the checkpoint that lists the segments.
    void sync() const;

    /// Copies the rows in the order of the matchups, which an extended run leaves mixed in the spool.
    void copy_to(OutputFile& file) const;

  private:
    /// Returns false if the file ends too soon.
    bool read(std::uint64_t offset, std::uint64_t bytes, const std::function<void(std::string_view)>& use) const;
    [[noreturn]] void fail() const;

    std::string path_;
    std::vector<SpoolSegment>& segments_;
    Descriptor file_;
    std::uint64_t size_ = 0;
};

}  // namespace dicelab
