#include "base/process.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <thread>

#include "base/interrupt.h"
#include "base/text.h"

namespace dicelab {
namespace {

constexpr std::size_t kErrorsKept = 2000;
constexpr int kPollMilliseconds = 50;

[[noreturn]] void fail_to_start(int error) {
    throw ProcessFault("could not start: " + std::generic_category().message(error));
}

void open_pipe(Descriptor& reading, Descriptor& writing) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) fail_to_start(errno);
    reading.reset(ends[0]);
    writing.reset(ends[1]);
}

/// Turns the child into the program. This runs between fork and exec, where only system calls are safe. A failure is
/// written to `report`.
[[noreturn]] void become(char* const* words, const char* folder, pid_t parent, std::array<int, 3> streams, int report) {
    setpgid(0, 0);
    // Even `kill -9` of dicelab then leaves no bot behind.
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) _exit(1);
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
    for (int stream = 0; stream < 3; ++stream) dup2(streams[stream], stream);
    if (*folder == '\0' || chdir(folder) == 0) execvp(words[0], words);
    const int error = errno;
    _exit(write(report, &error, sizeof error) > 0 ? 1 : 2);
}

/// Appends what the stream has ready. Returns false at the end of the stream.
bool read_some(const Descriptor& stream, std::string& text) {
    std::array<char, 4096> chunk;
    const ssize_t count = read(stream.get(), chunk.data(), chunk.size());
    if (count > 0) text.append(chunk.data(), count);
    return count > 0 || (count < 0 && errno == EINTR);
}

}  // namespace

std::vector<std::string> split_command(std::string_view command) {
    std::vector<std::string> found;
    bool in_word = false;
    char open_quote = 0;
    for (std::size_t i = 0; i < command.size(); ++i) {
        const char c = command[i];
        if (open_quote == 0 && kSpaces.find(c) != std::string_view::npos) {
            in_word = false;
            continue;
        }
        if (!std::exchange(in_word, true)) found.emplace_back();
        const char next = i + 1 < command.size() ? command[i + 1] : '\0';
        if (c == '\\' && next != 0 && (open_quote == 0 || (open_quote == '"' && (next == '"' || next == '\\')))) {
            found.back() += command[++i];
        } else if (open_quote == 0 ? c == '"' || c == '\'' : c == open_quote) {
            open_quote = open_quote == 0 ? c : '\0';
        } else {
            found.back() += c;
        }
    }
    if (open_quote != 0) throw InputError("the command {} has a {} that is never closed", quote(command), open_quote);
    return found;
}

std::optional<std::filesystem::path> find_program(const std::string& name, const std::filesystem::path& folder) {
    const char* search_path = std::getenv("PATH");
    for (const auto place : split(name.find('/') != std::string::npos ? ""
                                  : search_path != nullptr            ? search_path
                                                                      : "/bin:/usr/bin",
                                  ":")) {
        if (auto path = folder / place / name; access(path.c_str(), X_OK) == 0) return path;
    }
    return std::nullopt;
}

Process::Process(std::vector<std::string> words, const std::filesystem::path& folder) {
    std::vector<char*> pointers;
    pointers.reserve(words.size() + 1);
    for (std::string& word : words) pointers.push_back(word.data());
    pointers.push_back(nullptr);
    Descriptor failure;
    {
        std::array<Descriptor, 4> theirs;
        open_pipe(theirs[0], input_);
        open_pipe(output_, theirs[1]);
        open_pipe(errors_, theirs[2]);
        open_pipe(failure, theirs[3]);
        const pid_t parent = getpid();
        id_ = fork();
        if (id_ < 0) fail_to_start(errno);
        if (id_ == 0)
            become(pointers.data(), folder.c_str(), parent, {theirs[0].get(), theirs[1].get(), theirs[2].get()},
                   theirs[3].get());
    }
    fcntl(input_.get(), F_SETFL, O_NONBLOCK);
    int error = 0;
    if (TEMP_FAILURE_RETRY(read(failure.get(), &error, sizeof error)) <= 0) return;
    TEMP_FAILURE_RETRY(waitpid(id_, nullptr, 0));
    fail_to_start(error);
}

Process::~Process() {
    kill(-id_, SIGKILL);
    kill(id_, SIGKILL);
    TEMP_FAILURE_RETRY(waitpid(id_, nullptr, 0));
}

bool Process::receive(int milliseconds, bool wants_to_write) {
    std::array<pollfd, 3> streams{
        {{output_.get(), POLLIN, 0}, {errors_.get(), POLLIN, 0}, {wants_to_write ? input_.get() : -1, POLLOUT, 0}}};
    if (poll(streams.data(), streams.size(), milliseconds) <= 0) return output_.get() >= 0;
    if (streams[0].revents != 0 && !read_some(output_, received_)) output_.reset();
    if (streams[1].revents != 0 && !read_some(errors_, last_errors_)) errors_.reset();
    if (last_errors_.size() > kErrorsKept) last_errors_.erase(0, last_errors_.size() - kErrorsKept);
    received_.resize(std::min(received_.size(), 2 * kLongestAnswer));
    return output_.get() >= 0;
}

void Process::send(std::string_view& text) {
    const ssize_t written = text.empty() ? 0 : write_without_signal(input_.get(), text);
    if (written < 0 && errno == EPIPE) report_exit();
    text.remove_prefix(std::max<ssize_t>(written, 0));
}

std::string Process::ask(std::string_view question, double timeout) {
    const auto require_silence = [&] {
        if (!received_.empty())
            throw ProcessFault("floods its output: it wrote " + quote(received_) + " without being asked");
    };
    receive(0, false);
    require_silence();
    const auto start = Clock::now();
    while (received_.find('\n') == std::string::npos && received_.size() <= kLongestAnswer) {
        throw_if_interrupted();
        if (std::chrono::duration<double>(Clock::now() - start).count() > timeout) {
            if (!await_exit(start).empty()) report_exit();
            throw ProcessFault(fmt::format(
                "gave no answer within {} s. It must flush each line; --bot-timeout allows more time", timeout));
        }
        if (Clock::now() - start >= std::chrono::milliseconds(kPollMilliseconds)) require_no_terminal();
        send(question);
        if (!receive(kPollMilliseconds, !question.empty())) report_exit();
    }
    const std::size_t end = received_.find('\n');
    if (end > kLongestAnswer)
        throw ProcessFault(fmt::format("floods its output: an answer may have {} bytes", kLongestAnswer));
    std::string answer = received_.substr(0, end);
    received_.erase(0, end + 1);
    if (to_whole(answer)) require_silence();
    return answer;
}

/// The system stops a process that uses the terminal from another process group.
void Process::require_no_terminal() const {
    siginfo_t stop{};
    waitid(P_PID, id_, &stop, WSTOPPED | WNOHANG | WNOWAIT);
    if (stop.si_pid == 0 || (stop.si_status != SIGTTIN && stop.si_status != SIGTTOU)) return;
    throw ProcessFault(
        "tried to use the terminal, as a prompt or a debugger does. It may read only its standard input");
}

void Process::report_exit() {
    const std::string how = await_exit(Clock::now() + std::chrono::milliseconds(500));
    throw ProcessFault((how.empty() ? "closed its input or output" : how) + " without answering");
}

std::string Process::await_exit(Clock::time_point deadline) {
    for (;; std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
        siginfo_t ending{};
        // The process is reaped only after its group is killed, so that its number cannot pass to a stranger first.
        waitid(P_PID, id_, &ending, WEXITED | WNOHANG | WNOWAIT);
        receive(0, false);
        if (ending.si_pid != 0) {
            return fmt::format("{} {}", ending.si_code == CLD_EXITED ? "exited with code" : "was ended by signal",
                               ending.si_status);
        }
        if (Clock::now() >= deadline) return "";
    }
}

const std::string& Process::last_errors() {
    constexpr int kChunksInAPipe = 16;
    for (int i = 0; i < kChunksInAPipe; ++i) receive(0, false);
    return last_errors_;
}

}  // namespace dicelab
