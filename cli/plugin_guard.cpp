#include "cli/plugin_guard.h"

#include <dlfcn.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "cli/exit_code.h"
#include "strategies/outside/plugin_watch.h"

namespace dicelab::cli {
namespace {

pid_t guarded_process = 0;  // Only this process is guarded, and not a child that it forks.

/// Reports what the plugin did and ends the process. It is safe in a signal handler.
[[noreturn]] void blame_plugin(const char* deed, const char* detail = "") {
    static std::atomic_flag is_told;
    while (is_told.test_and_set()) pause();
    const char* label = PluginCall::label();
    const bool is_known = label != nullptr;
    for (const char* piece : {"dicelab: ", is_known ? "the plugin " : "a plugin's thread", is_known ? label : "", " ",
                              deed, detail, "; the run is unfinished\n"}) {
        if (write(STDERR_FILENO, piece, std::strlen(piece)) < 0) break;
    }
    end_process(kFailed);
}

/// The program itself ends only by returning from `main`, when its plugins are gone.
void refuse_exit() {
    if (LoadedPlugin::any() && getpid() == guarded_process) blame_plugin("ended the program");
}

[[noreturn]] void exit_through(const char* system_function, int code) {
    refuse_exit();
    reinterpret_cast<void (*)(int)>(dlsym(RTLD_NEXT, system_function))(code);
    end_process(code);
}

void report_crash(int signal) {
    if (PluginCall::label() != nullptr) blame_plugin("crashed with SIG", sigabbrev_np(signal));
    std::signal(signal, SIG_DFL);
    raise(signal);
}

}  // namespace

void guard_against_plugins() {
    guarded_process = getpid();
    // What a plugin printed last is then not lost in a buffer.
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    // This catches the system's own functions that exit, such as `err`.
    std::atexit(refuse_exit);
    struct sigaction action {};
    action.sa_handler = report_crash;
    action.sa_flags = SA_ONSTACK;
    for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT}) sigaction(signal, &action, nullptr);
}

}  // namespace dicelab::cli

// These stand in for the system's. Handlers would not do: two run none, and of threads that exit together only one
// runs them.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name)
extern "C" void exit(int code) noexcept { dicelab::cli::exit_through("exit", code); }

extern "C" void quick_exit(int code) noexcept { dicelab::cli::exit_through("quick_exit", code); }

extern "C" void _exit(int code) {
    dicelab::cli::refuse_exit();
    dicelab::cli::end_process(code);
}

extern "C" void _Exit(int code) noexcept { _exit(code); }
// NOLINTEND(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name)
