#include "base/descriptor.h"

#include <poll.h>

#include <cerrno>
#include <csignal>

namespace dicelab {

ssize_t write_without_signal(int descriptor, std::string_view text) {
    sigset_t broken_pipe;
    sigset_t before;
    sigemptyset(&broken_pipe);
    sigaddset(&broken_pipe, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &broken_pipe, &before);
    const ssize_t written = write(descriptor, text.data(), text.size());
    const int error = errno;
    if (sigismember(&before, SIGPIPE) == 0) {
        // A pipe whose reader leaves in the middle of a write raises the signal too.
        const timespec at_once{};
        if (written != static_cast<ssize_t>(text.size())) sigtimedwait(&broken_pipe, nullptr, &at_once);
        pthread_sigmask(SIG_SETMASK, &before, nullptr);
    }
    errno = error;
    return written;
}

ssize_t write_patiently(int descriptor, std::string_view text) {
    constexpr int kMomentInMilliseconds = 50;
    pollfd room{descriptor, POLLOUT, 0};
    if (poll(&room, 1, kMomentInMilliseconds) <= 0) return 0;
    const ssize_t written = write_without_signal(descriptor, text);
    return written < 0 && (errno == EAGAIN || errno == EINTR) ? 0 : written;
}

}  // namespace dicelab
