// A Process is a child process that answers a line with a line.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "base/descriptor.h"

namespace dicelab {

inline constexpr std::size_t kLongestAnswer = 1000;

/// Reports that a process failed. The message completes a sentence that begins with the process's name.
class ProcessFault : public std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Splits a command into words as a shell would, with quotes and backslashes, but expands nothing.
std::vector<std::string> split_command(std::string_view command);

/// Finds a program as starting it in `folder` would: on the search path, unless the name has a slash.
std::optional<std::filesystem::path> find_program(const std::string& name, const std::filesystem::path& folder = {});

/// The child leads a process group, and the whole group is killed when this object ends.
class Process {
  public:
    using Clock = std::chrono::steady_clock;

    Process(std::vector<std::string> words, const std::filesystem::path& folder);
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    /// Sends `question`, which must include its line end, and returns the answer without one.
    std::string ask(std::string_view question, double timeout);

    /// Tells the process that no more questions will come.
    void close_input() { input_.reset(); }

    /// Waits for the process, and returns how it ended. The text is empty if it still runs at `deadline`.
    std::string await_exit(Clock::time_point deadline);

    /// Returns the end of what the process wrote to its standard error.
    const std::string& last_errors();

  private:
    /// Takes in whatever arrives within the time. Returns false if the output has ended.
    bool receive(int milliseconds, bool wants_to_write);
    void send(std::string_view& text);
    void require_no_terminal() const;
    [[noreturn]] void report_exit();

    pid_t id_ = -1;
    Descriptor input_;
    Descriptor output_;
    Descriptor errors_;
    std::string received_;
    std::string last_errors_;
};

}  // namespace dicelab
