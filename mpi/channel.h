// A channel carries messages between ranks. It is the only part that calls MPI, always from the main thread.
#pragma once

#include <chrono>
#include <optional>
#include <string>

namespace dicelab::mpi {

enum class Tag : int { briefing, orders, stop, results, bad_input, failure, interrupted };

struct Message {
    int rank = 0;
    Tag tag = Tag::stop;
    std::string bytes;
};

/// Waiting inside MPI would keep a core busy, which the threads that play need. So ranks nap between looks.
inline constexpr std::chrono::microseconds kNap{200};

/// MPI runs for as long as this lives. Any error in it ends the whole job.
class Channel {
  public:
    Channel(int& argc, char**& argv);
    ~Channel();
    Channel(const Channel&) = delete;
    Channel& operator=(const Channel&) = delete;

    int rank() const { return rank_; }
    int ranks() const { return ranks_; }

    void send(const Message& message);
    std::optional<Message> poll();
    Message receive();

    /// These two count what has been sent and received so far.
    std::size_t messages() const { return messages_; }
    std::size_t bytes() const { return bytes_; }

  private:
    int rank_ = 0;
    int ranks_ = 1;
    std::size_t messages_ = 0;
    std::size_t bytes_ = 0;
};

}  // namespace dicelab::mpi
