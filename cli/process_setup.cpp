#include "cli/process_setup.h"

#include <fcntl.h>
#include <unistd.h>
#include <csignal>
#include <cstring>
#include <ctime>

#include "base/interrupt.h"
#include "base/output_file.h"
#include "cli/exit_code.h"
#include "cli/plugin_guard.h"

namespace dicelab::cli {
namespace {

/// A closed standard stream would lend its number to the next file that is opened. Reading /dev/null holds the place,
/// and writing to it still fails.
void hold_closed_streams() {
    for (int stream = 0; stream <= STDERR_FILENO; ++stream) {
        if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
    }
}

[[noreturn]] void end_saying(const char* message, int code) {
    [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, message, std::strlen(message));
    end_process(code);
}

void on_signal(int /*signal*/) {
    // `timeout` signals the process and then its group, and mpirun passes on what the group got too. That is one
    // request.
    constexpr std::int64_t kSameRequestNanoseconds = 100'000'000;
    static std::atomic<std::int64_t> first_at{0};
    timespec clock{};
    clock_gettime(CLOCK_MONOTONIC, &clock);
    const std::int64_t now = clock.tv_sec * 1'000'000'000 + clock.tv_nsec;
    interrupt_requested = true;
    std::int64_t first = 0;
    if (!first_at.compare_exchange_strong(first, now) && now - first > kSameRequestNanoseconds)
        end_saying("dicelab: interrupted twice, and ended at once\n", kInterrupted);
}

void catch_signals() {
    struct sigaction action {};
    action.sa_handler = on_signal;
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
    struct sigaction at_start {};
    sigaction(SIGHUP, nullptr, &at_start);
    if (at_start.sa_handler != SIG_IGN) sigaction(SIGHUP, &action, nullptr);
    // A closed pipe or a file past its size limit then fails the write, and the program can tidy up.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

/// Memory can also run out where nothing may throw, as in the destructor of a JSON value.
void on_terminate() {
    try {
        if (const auto error = std::current_exception()) std::rethrow_exception(error);
    } catch (const std::bad_alloc&) {
        end_saying("dicelab: out of memory\n", kFailed);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "dicelab: %s\n", error.what());
        end_process(kFailed);
    } catch (...) {
        // Only a plugin throws anything else, and the abort names it.
    }
    std::abort();
}

}  // namespace

void prepare_process() {
    hold_closed_streams();
    OutputFile::reserve_standard_output();
    guard_against_plugins();
    catch_signals();
    std::set_terminate(on_terminate);
}

}  // namespace dicelab::cli
