#pragma once

#include <sys/syscall.h>
#include <unistd.h>
namespace dicelab::cli {

enum ExitCode : int {
    kDone = 0,
    kFailed = 1,
    kBadInput = 2,
    kExpectationFails = 3,
    kUndecided = 4,
    kInterrupted = 130,
    kClosedPipe = 141,  ///< A shell reports this code for any program that a closed pipe ends.
};

/// Ends the process at once, with no handler run and no thread waited for. It is safe in a signal handler.
[[noreturn]] inline void end_process(int code) {
    for (;;) syscall(SYS_exit_group, code);
}

}  // namespace dicelab::cli
