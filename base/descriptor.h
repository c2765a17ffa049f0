#pragma once

#include <unistd.h>

#include <string_view>

namespace dicelab {

/// Owns a file descriptor.
class Descriptor {
  public:
    Descriptor() = default;
    ~Descriptor() { reset(); }
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;

    int get() const { return number_; }

    void reset(int number = -1) {
        if (number_ >= 0) close(number_);
        number_ = number;
    }

  private:
    int number_ = -1;
};

/// Acts like `write`, except that a pipe without a reader gives only EPIPE. SIGPIPE would kill a program that uses the
/// library.
ssize_t write_without_signal(int descriptor, std::string_view text);

/// Writes some of `text`, and waits for room if the descriptor does not block by itself. Returns 0 if that took a
/// moment or a signal came, and -1 with `errno` on a failure.
ssize_t write_patiently(int descriptor, std::string_view text);

}  // namespace dicelab
