#include <vector>

#include "cli/program.h"

int main(int argc, char** argv) { return dicelab::cli::run_program(std::vector<std::string>(argv + 1, argv + argc)); }
