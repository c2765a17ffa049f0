// An output file is written whole or not at all.
#pragma once

#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace dicelab {

/// This is thrown when the reader of a pipe has gone, as after `| head`. That is no fault to report.
class ClosedPipe : public std::runtime_error {
  public:
    ClosedPipe() : std::runtime_error("the pipe was closed") {}
};

/// This path means standard output.
inline constexpr std::string_view kStandardOutput = "-";

/// Text goes to a nameless file in the same folder, which takes the path's place at `commit`. Until then an older
/// file stays as it was, however the process ends. Standard output, pipes and devices are written directly.
class OutputFile {
  public:
    /// Throws an InputError if the path cannot be written.
    explicit OutputFile(const std::string& path);
    ~OutputFile();
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;

    /// Makes the constructor's check without keeping anything open.
    static void check(const std::string& path);

    /// Returns a path that is equal for two paths that name one file.
    static std::filesystem::path identity(const std::string& path);

    /// Returns the ordinary file, if any, behind a path that is written directly, as behind standard output after
    /// `> FILE`.
    static std::optional<std::filesystem::path> file_behind(const std::string& path);
    /// Keeps standard output for results, and is meant for a program's start. Whatever else writes to it, such as a
    /// plugin, then reaches standard error.
    static void reserve_standard_output();
    static bool is_standard_output_a_terminal();

    void write(std::string_view text);

    /// Returns whether `write_over_start` can be used. It cannot on what is written directly.
    bool can_go_back() const { return !target_.empty(); }
    void write_over_start(std::string_view text);
    /// Puts all text on the disk, which is where a full one shows. Call it on every file of a result before
    /// committing any.
    void flush();
    void commit();

  private:
    void open_replacement();
    void drain();
    [[noreturn]] void fail() const;

    std::string name_;
    std::filesystem::path target_;     // This is empty when writing directly.
    std::filesystem::path temporary_;  // This is empty while the file has no name.
    std::string buffer_;
    int descriptor_ = -1;
};

}  // namespace dicelab
