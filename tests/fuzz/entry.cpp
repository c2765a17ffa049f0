#include <cstdint>
#include <cstdlib>

#include "tests/fuzz/parsers.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const char* parser = std::getenv("DICELAB_PARSER");
    dicelab::feed_parser(parser == nullptr ? "csv" : parser, std::string(data, data + size));
    return 0;
}
