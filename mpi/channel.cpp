#include "mpi/channel.h"

#include <mpi.h>

#include <thread>

namespace dicelab::mpi {

Channel::Channel(int& argc, char**& argv) {
    int provided = 0;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks_);
}

Channel::~Channel() { MPI_Finalize(); }

void Channel::send(const Message& message) {
    MPI_Send(message.bytes.data(), static_cast<int>(message.bytes.size()), MPI_BYTE, message.rank,
             static_cast<int>(message.tag), MPI_COMM_WORLD);
    ++messages_;
    bytes_ += message.bytes.size();
}

std::optional<Message> Channel::poll() {
    int arrived = 0;
    MPI_Status status;
    // Open MPI looks for a match before it takes in what is new, so a fresh message shows only at the second look.
    for (int look = 0; look < 2 && arrived == 0; ++look)
        MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &arrived, &status);
    if (arrived == 0) return std::nullopt;
    int size = 0;
    MPI_Get_count(&status, MPI_BYTE, &size);
    Message message{status.MPI_SOURCE, static_cast<Tag>(status.MPI_TAG), std::string(size, '\0')};
    MPI_Recv(message.bytes.data(), size, MPI_BYTE, status.MPI_SOURCE, status.MPI_TAG, MPI_COMM_WORLD,
             MPI_STATUS_IGNORE);
    ++messages_;
    bytes_ += size;
    return message;
}

Message Channel::receive() {
    for (;; std::this_thread::sleep_for(kNap)) {
        if (auto message = poll()) return std::move(*message);
    }
}

}  // namespace dicelab::mpi
