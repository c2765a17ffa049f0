#include "cli/process_setup.h"
#include "cli/program.h"
#include "mpi/coordinator.h"
#include "mpi/worker.h"

int main(int argc, char** argv) {
    using namespace dicelab;
    mpi::Channel channel(argc, argv);
    if (channel.rank() > 0) {
        cli::prepare_process();
        mpi::serve(channel);
        return 0;
    }
    mpi::Coordinator coordinator(channel);
    return cli::run_program(std::vector<std::string>(argv + 1, argv + argc), &coordinator);
}
